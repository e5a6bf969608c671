#pragma once

#include "hail/pattern/trace.hpp"

// The library's headers must come in this order.
#include <bulletml/bulletmlparser.h>
//
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>
#include <numbers>
#include <optional>
#include <vector>

namespace hail::test {

/// Those that are installed, of the 244 in Kenta Cho's games and in libbulletml's samples.
inline std::vector<std::filesystem::path> debian_patterns() {
    std::vector<std::filesystem::path> files;
    for (const char* folder : {"/usr/share/doc/libbulletml-dev/doc/sample", "/usr/share/games/noiz2sa",
                               "/usr/share/games/rrootage", "/usr/share/games/parsec47"}) {
        std::error_code absent;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{folder, absent}) {
            if (entry.path().extension() == ".xml") {
                files.push_back(entry.path());
            }
        }
    }
    return files;
}

/// Empty if they match. Both worlds run their bullets oldest first, so even the order of events agrees.
inline std::string difference(const PatternTrace& ours, const PatternTrace& theirs) {
    for (std::size_t i = 0; i < std::min(ours.events.size(), theirs.events.size()); ++i) {
        const PatternEvent& a = ours.events[i];
        const PatternEvent& b = theirs.events[i];
        if (a.tick != b.tick || std::abs(std::remainder(a.direction_degrees - b.direction_degrees, 360)) > 0.1 ||
            std::abs(a.speed - b.speed) > 0.001) {
            return fmt::format("event {} is {}:{}@{}, not {}:{}@{}", i, a.tick, a.direction_degrees, a.speed, b.tick,
                               b.direction_degrees, b.speed);
        }
    }
    const auto near = [&](double PatternTrace::* mean) {
        return std::abs(ours.*mean - theirs.*mean) <= 0.1 + theirs.mean_distance / 1000;
    };
    if (ours.events.size() == theirs.events.size() && ours.live == theirs.live && near(&PatternTrace::mean_x) &&
        near(&PatternTrace::mean_y) && near(&PatternTrace::mean_distance)) {
        return "";
    }
    const auto summary = [](const PatternTrace& t) {
        return fmt::format("{} fired, {} live at {},{} ({})", t.events.size(), t.live, t.mean_x, t.mean_y,
                           t.mean_distance);
    };
    return summary(ours) + ", not " + summary(theirs);
}

/// The trace's setting, run by libbulletml. Give it only sound files: it crashes or hangs on others.
class ReferenceWorld {
public:
    ReferenceWorld(BulletMLParser& parser, double rank, std::optional<double> fixed_aim_degrees = {})
        : rank_{rank}, fixed_aim_degrees_{fixed_aim_degrees} {
        bodies_.push_back(std::make_unique<Body>(Body{.is_root = true}));
        bodies_.back()->runner = std::make_unique<Runner>(&parser, *this, *bodies_.back());
    }

    void step() {
        const std::size_t count = bodies_.size();
        run_scripts();
        for (std::size_t i = 0; i < count; ++i) {
            Body& body = *bodies_[i];
            const double radians = body.motion.direction_degrees * std::numbers::pi / 180;
            body.position.x += body.motion.speed * std::sin(radians) + body.motion.accel_x;
            body.position.y += body.motion.accel_y - body.motion.speed * std::cos(radians);
        }
        std::erase_if(bodies_, [](const auto& body) { return body->vanished; });
    }

    /// A tick in which nothing moves, and a bullet is kept only while it has a script to run. Do not mix it with
    /// step().
    void step_scripts_alone() {
        keeps_plain_bullets_ = false;
        run_scripts();
        // The root says that it has ended as soon as any one of its top actions has.
        std::erase_if(bodies_,
                      [](const auto& body) { return body->vanished || (!body->is_root && body->runner->isEnd()); });
    }
    [[nodiscard]] PatternTrace take_events() { return std::move(trace_); }

    [[nodiscard]] PatternTrace trace() const {
        PatternTrace trace = trace_;
        trace.live = bodies_.size();
        for (const auto& body : bodies_) {
            const double share = 1 / static_cast<double>(trace.live);
            trace.mean_x += share * body->position.x;
            trace.mean_y += share * body->position.y;
            trace.mean_distance += share * std::hypot(body->position.x, body->position.y);
        }
        return trace;
    }

private:
    void run_scripts() {
        const std::size_t count = bodies_.size();  // Those fired now start in the next tick.
        for (std::size_t i = 0; i < count; ++i) {
            if (bodies_[i]->runner) {
                bodies_[i]->runner->run();
            }
        }
        ++trace_.ticks;
    }

    struct Body {
        PatternPoint position;
        ScriptMotion motion;
        bool vanished = false;
        bool is_root = false;
        std::unique_ptr<BulletMLRunner> runner;
    };

    class Runner final : public BulletMLRunner {
    public:
        template <class Source>
        Runner(Source* source, ReferenceWorld& world, Body& body)
            : BulletMLRunner{source}, world_{world}, body_{body} {}

        double getBulletDirection() override { return body_.motion.direction_degrees; }
        double getBulletSpeed() override { return body_.motion.speed; }
        double getBulletSpeedX() override { return body_.motion.accel_x; }
        double getBulletSpeedY() override { return body_.motion.accel_y; }
        double getDefaultSpeed() override { return 1; }
        double getRank() override { return world_.rank_; }
        double getRand() override { return 0.5; }
        int getTurn() override { return static_cast<int>(world_.trace_.ticks); }
        double getAimDirection() override {
            if (world_.fixed_aim_degrees_) {
                return *world_.fixed_aim_degrees_;
            }
            const auto [x, y] = body_.position;
            return std::hypot(x, 100 - y) < 0.001 ? 180 : wrapped(std::atan2(-x, y - 100) * 180 / std::numbers::pi);
        }

        void doVanish() override { body_.vanished = true; }
        void doChangeDirection(double degrees) override { body_.motion.direction_degrees = wrapped(degrees); }
        void doChangeSpeed(double speed) override { body_.motion.speed = speed; }
        void doAccelX(double accel) override { body_.motion.accel_x = accel; }
        void doAccelY(double accel) override { body_.motion.accel_y = accel; }

        void createSimpleBullet(double degrees, double speed) override {
            fire(degrees, speed, world_.keeps_plain_bullets_);
        }
        void createBullet(BulletMLState* state, double degrees, double speed) override {
            fire(degrees, speed, /*is_kept=*/true);
            world_.bodies_.back()->runner = std::make_unique<Runner>(state, world_, *world_.bodies_.back());
        }

    private:
        void fire(double degrees, double speed, bool is_kept) {
            if (is_kept) {
                world_.bodies_.push_back(std::make_unique<Body>(Body{body_.position, {wrapped(degrees), speed}}));
            }
            world_.trace_.events.push_back({world_.trace_.ticks, wrapped(degrees), speed});
        }

        static double wrapped(double degrees) {
            const double rest = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360);
            return rest < 0 ? std::fmod(rest + 360, 360) : rest;
        }

        ReferenceWorld& world_;
        Body& body_;
    };

    double rank_;
    std::optional<double> fixed_aim_degrees_;
    bool keeps_plain_bullets_ = true;
    PatternTrace trace_;
    std::vector<std::unique_ptr<Body>> bodies_;
};

}  // namespace hail::test
