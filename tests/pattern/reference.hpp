#pragma once

#include "hail/pattern/trace.hpp"

// The library's headers must come in this order.
#include <bulletml/bulletmlparser.h>
//
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <cmath>
#include <memory>
#include <numbers>
#include <vector>

namespace hail::test {

/// The trace's setting, run by libbulletml. Give it only sound files: it crashes or hangs on others.
class ReferenceWorld {
public:
    ReferenceWorld(BulletMLParser& parser, double rank) : rank_{rank} {
        bodies_.push_back(std::make_unique<Body>());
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

    /// A tick in which nothing moves.
    void run_scripts() {
        const std::size_t count = bodies_.size();  // Those fired now start in the next tick.
        for (std::size_t i = 0; i < count; ++i) {
            if (bodies_[i]->runner) {
                bodies_[i]->runner->run();
            }
        }
        ++trace_.ticks;
    }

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
    struct Body {
        PatternPoint position;
        ScriptMotion motion;
        bool vanished = false;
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
            const auto [x, y] = body_.position;
            return std::hypot(x, 100 - y) < 0.001 ? 180 : wrapped(std::atan2(-x, y - 100) * 180 / std::numbers::pi);
        }

        void doVanish() override { body_.vanished = true; }
        void doChangeDirection(double degrees) override { body_.motion.direction_degrees = wrapped(degrees); }
        void doChangeSpeed(double speed) override { body_.motion.speed = speed; }
        void doAccelX(double accel) override { body_.motion.accel_x = accel; }
        void doAccelY(double accel) override { body_.motion.accel_y = accel; }

        void createSimpleBullet(double degrees, double speed) override {
            world_.bodies_.push_back(std::make_unique<Body>(Body{body_.position, {wrapped(degrees), speed}}));
            world_.trace_.events.push_back({world_.trace_.ticks, wrapped(degrees), speed});
        }
        void createBullet(BulletMLState* state, double degrees, double speed) override {
            createSimpleBullet(degrees, speed);
            world_.bodies_.back()->runner = std::make_unique<Runner>(state, world_, *world_.bodies_.back());
        }

    private:
        static double wrapped(double degrees) {
            const double rest = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360);
            return rest < 0 ? std::fmod(rest + 360, 360) : rest;
        }

        ReferenceWorld& world_;
        Body& body_;
    };

    double rank_;
    PatternTrace trace_;
    std::vector<std::unique_ptr<Body>> bodies_;
};

}  // namespace hail::test
