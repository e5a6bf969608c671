#pragma once

#include "hail/core/timing.hpp"

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace hail::test {

/// Runs benchmarks whose subjects take long to prepare. Each repetition is one sample of a fixed number of ticks, and
/// takes up the subject where the last one left it. There are five, unless --benchmark_repetitions says otherwise.
class Sampler {
public:
    /// `make()` gives a std::unique_ptr to the subject, which `sample(state, subject)` then measures.
    template <class Make, class Sample>
    void add(const std::string& name, const Make& make, const Sample& sample) {
        add_sequel(name, name, make, sample);
    }

    /// A row that takes up the subject of the row `earlier`, if that has just run. The two have the same `make`.
    template <class Make, class Sample>
    void add_sequel(const std::string& name, const std::string& earlier, const Make& make, const Sample& sample) {
        add_repetition(name, [=, this](benchmark::State& state) {
            if (subject_name_ != earlier) {
                drop_subject();
                subject_ = make();
                subject_name_ = earlier;
            }
            sample(state, *static_cast<typename decltype(make())::element_type*>(subject_.get()));
        });
    }

    /// A row that says why it has no figure.
    static void add_missing(const std::string& name, const std::string& why);

    /// Fails the row and the run if another subject had a different hash at the same moment.
    void expect_same(benchmark::State& state, const std::string& moment, std::uint64_t hash);
    /// Fails the row and the run unless it holds.
    void expect(benchmark::State& state, bool holds, const std::string& fault);

    /// Returns the program's exit status.
    [[nodiscard]] int run(int argc, char** argv) const;

private:
    static void add_repetition(const std::string& name, const std::function<void(benchmark::State&)>& repetition);
    void drop_subject();

    std::string subject_name_;
    std::shared_ptr<void> subject_;
    std::map<std::string, std::uint64_t> hashes_;
    bool failed_ = false;
};

/// The durations of that many steps, each of which `timed_step()` takes and returns in milliseconds.
template <class Step>
[[nodiscard]] DurationHistogram sample_steps(benchmark::State& state, int steps, Step timed_step) {
    DurationHistogram durations;
    while (state.KeepRunningBatch(steps)) {
        for (int step = 0; step < steps; ++step) {
            durations.add(timed_step());
        }
    }
    return durations;
}

template <class Work>
[[nodiscard]] double time_ms(Work work) {
    const Stopwatch stopwatch;
    work();
    benchmark::ClobberMemory();
    return stopwatch.elapsed_ms();
}

/// The yardstick: what merely reading and writing a small struct for each bullet costs.
class BulletCopy {
public:
    explicit BulletCopy(std::size_t bullets) : from_(32 * bullets, 1), to_(from_.size()) {}

    [[nodiscard]] double copy_ms();

private:
    std::vector<char> from_;
    std::vector<char> to_;
};

}  // namespace hail::test
