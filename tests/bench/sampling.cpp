#include "bench/sampling.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <cstdio>
#include <cstring>

namespace hail::test {

void Sampler::add_repetition(const std::string& name, const std::function<void(benchmark::State&)>& repetition) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
    benchmark::RegisterBenchmark(name.c_str(), repetition)->Unit(benchmark::kMicrosecond);
}

void Sampler::add_missing(const std::string& name, const std::string& why) {
    add_repetition(name, [why](benchmark::State& state) { state.SkipWithError(("missing: " + why).c_str()); });
}

void Sampler::drop_subject() {
    subject_.reset();
    malloc_trim(0);  // So that no subject inherits the heap that another has shuffled.
}

void Sampler::expect_same(benchmark::State& state, const std::string& moment, std::uint64_t hash) {
    const std::uint64_t first = hashes_.try_emplace(moment, hash).first->second;
    state.SetLabel(fmt::format("{:016x}", hash));
    expect(state, hash == first, fmt::format("its hash is {:016x}, and another's was {:016x}", hash, first));
}

void Sampler::expect(benchmark::State& state, bool holds, const std::string& fault) {
    if (!holds) {
        failed_ = true;
        state.SkipWithError(("wrong: " + fault).c_str());
        fmt::print(stderr, "{}: {}\n", subject_name_, fault);
    }
}

int Sampler::run(int argc, char** argv) const {
    std::string repetitions = "--benchmark_repetitions=5";
    std::string one_batch = "--benchmark_min_time=0";
    std::vector<char*> arguments{argv, argv + argc};
    arguments.insert(arguments.begin() + 1, {repetitions.data(), one_batch.data()});  // Later flags win.
    auto count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
        return 2;
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return failed_ ? 1 : 0;
}

double BulletCopy::copy_ms() {
    return time_ms([&] { benchmark::DoNotOptimize(std::memcpy(to_.data(), from_.data(), from_.size())); });
}

}  // namespace hail::test
