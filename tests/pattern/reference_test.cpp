#include <gtest/gtest.h>

#ifdef HAIL_HAS_LIBBULLETML

#include "pattern/markup.hpp"
#include "pattern/reference.hpp"
#include "support/scratch_folder.hpp"

// libbulletml leaks the counter of a repeat that is cut short.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): LeakSanitizer looks for this name.
extern "C" const char* __lsan_default_suppressions() { return "leak:libbulletml\n"; }

namespace hail {
namespace {

using namespace test::markup;

std::string compare(const std::filesystem::path& file, std::uint32_t ticks, double rank) {
    const auto ours =
        Pattern::load(file).and_then([&](const Pattern& each) { return trace_pattern(each, ticks, rank); });
    if (!ours) {
        return ours.error().message();
    }
    BulletMLParserTinyXML parser{file.c_str()};
    parser.build();
    test::ReferenceWorld world{parser, rank};
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
        world.step();
    }
    return test::difference(*ours, world.trace());
}

TEST(PatternReference, DebianPatternsMatch) {
    const std::vector<std::filesystem::path> files = test::debian_patterns();
    for (const auto& file : files) {
        for (const double rank : {0.0, 0.37, 0.5, 1.0}) {
            EXPECT_EQ(compare(file, 400, rank), "") << file << " at rank " << rank;
        }
    }
    if (files.size() < 244) {
        GTEST_SKIP() << "found " << files.size() << " of the 244 patterns; install noiz2sa-data, rrootage-data, "
                     << "parsec47-data and libbulletml-dev, with its documents";
    }
}

/// Writes random patterns that libbulletml can run. Definitions are numbered, and refer only to higher numbers unless
/// they wait first.
class PatternWriter {
public:
    explicit PatternWriter(std::uint64_t seed) : random_{seed} {}

    std::string write() {
        std::string body;
        for (std::uint32_t i = random_.below(3); i < 3; ++i) {
            body += action(commands(0), fmt::format("top{}", i));
        }
        for (int level = 1; level <= levels; ++level) {
            const std::string label = std::to_string(level);
            std::string steps = commands(level);
            steps += one_in(5) ? pause("9") + reference("action", level - 1) : "";
            body += action(steps, label);
            body += bullet(bullet_body(level), label);
            body += element("fire", fire_body(level), "label", label);
        }
        return document(body, pick({"", "none", "vertical", "horizontal"}));
    }

private:
    static constexpr int levels = 3;

    bool one_in(std::uint32_t count) { return random_.below(count) == 0; }
    Text pick(std::initializer_list<Text> choices) {
        return choices.begin()[random_.below(static_cast<std::uint32_t>(choices.size()))];
    }

    /// libbulletml reads -(-x) as -x, so a sign is only ever put before a sum.
    std::string number(int depth = 0) {
        if (depth == 2 || one_in(2)) {
            return std::string{pick({"0", "1", "2", "3", "0.7", "4.25", "$rank", "$rand", "$1", "$2", "$3"})};
        }
        const std::string left = number(depth + 1);
        const std::string right = number(depth + 1);
        return fmt::format(fmt::runtime(pick({"{}+{}", "{}-{}", "({})*{}", "{}/3+{}", "(-({}+{}))"})), left, right);
    }

    std::string count() { return std::string{pick({"-1", "0", "1", "1", "2", "3", "2.9", "1+$rank*3"})}; }
    std::string ticks() { return one_in(2) ? count() : number(); }
    Text basis() { return pick({"", "absolute", "relative", "sequence"}); }

    std::string heading() {
        const Text type = one_in(5) ? "aim" : basis();
        return direction(type, one_in(4) ? std::string{pick({"0", "180", "360", "-180", "720"})} : "47*" + number());
    }
    std::string quantity(Text name) {
        const Text type = basis();
        return element(name, number(), "type", type);
    }
    std::string motion() {
        const std::string first = one_in(2) ? heading() : "";
        return first + (one_in(2) ? quantity("speed") : "");
    }

    std::string reference(Text kind, int level) {
        std::string params;
        for (std::uint32_t left = random_.below(4); left > 0; --left) {
            params += param(one_in(2) ? std::string{pick({"$1", "$2", "$3+1", "$2/2-$1"})} : count());
        }
        return refer(kind, std::to_string(level + 1), params);
    }

    std::string bullet_body(int level) {
        std::string body = motion();
        for (std::uint32_t left = level < levels ? random_.below(4) : 0; left > 0; --left) {
            body += one_in(3) ? reference("action", level) : action(commands(level + 1));
        }
        return body;
    }

    std::string fire_body(int level) {
        const std::string first = motion();
        return first + (level < levels && one_in(2) ? reference("bullet", level) : bullet(bullet_body(level)));
    }

    std::string change(Text name, std::string body) { return element(name, body.append(element("term", ticks()))); }

    std::string commands(int level, int depth = 0) {
        std::string body;
        for (std::uint32_t left = random_.below(depth == 0 ? 7 : 4); left > 0; --left) {
            body += command(level, depth);
        }
        return body;
    }

    std::string command(int level, int depth) {
        const std::string times = count();
        switch (random_.below(13)) {
            case 0: return change("changeDirection", heading());
            case 1: return change("changeSpeed", quantity("speed"));
            case 2: return change("accel", quantity(pick({"horizontal", "vertical"})));
            case 3: return depth < 2 ? repeat(times, commands(level, depth + 1)) : "";
            case 4: return depth < 2 ? action(commands(level, depth + 1)) : "";
            case 5: return level < levels ? reference("action", level) : "";
            case 6: return level < levels ? reference("fire", level) : "";
            case 7:
                return level < levels ? element("repeat", element("times", times) + reference("action", level)) : "";
            case 8: return one_in(5) ? vanish() : probe();
            case 9: return element("fire", fire_body(level));
            default: return pause(ticks());
        }
    }

    Random random_;
};

TEST(PatternReference, RandomPatternsMatch) {
    const test::ScratchFolder folder;
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        const std::string text = PatternWriter{seed}.write();
        ASSERT_EQ(compare(folder.write("random.xml", text), 40, 0.3), "") << "seed " << seed << ": " << text;
    }
}

}  // namespace
}  // namespace hail

#else

TEST(PatternReference, PatternsMatch) { GTEST_SKIP() << "install libbulletml-dev and configure again"; }

#endif
