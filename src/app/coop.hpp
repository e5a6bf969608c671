#pragma once

#include "hail/app/playthrough.hpp"
#include "hail/match/room_match.hpp"
#include "hail/net/lobby.hpp"
#include "hail/ui/ui_command.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hail {

/// What --stats says of a room.
struct RoomFigures {
    RoomTick ticks = 0;
    RoomStatus status;
    PredictionCounters prediction;
    double longest_snapshot_ms = 0;
};

/// The player's stay in a room, if they are in one: it opens the room, feeds the playthrough from it, tells of who
/// comes and goes, and keeps a save at the end. Until it is asked for a room or the lobby, it opens no socket.
///
/// A frame in a room is: receive, any ticks, and steer. Threads: one at a time.
class Coop {
public:
    /// All must outlive it.
    Coop(const PlayOptions& options, const WorldIndex& world, Playthrough& game, Notices& notices);

    /// A host shares the playthrough's match as it stands. A client's refusal comes later, from receive().
    [[nodiscard]] Result<void> open(const RoomRequest& request);
    /// A host first ends the room, and runs the ticks that are left, so that everyone stops in one state.
    void leave();
    [[nodiscard]] bool in_room() const { return room_ != nullptr; }

    /// Takes any snapshot, and deals with the room's end. Someone at a window then gets the title, and any other run is
    /// over. An error is one that ends the run.
    [[nodiscard]] Result<void> receive();
    [[nodiscard]] bool is_over() const { return over_; }
    /// Runs the next agreed tick. False if there is none to run.
    [[nodiscard]] bool tick();
    /// `controls` is unused where a bot or the tour is flying.
    void steer(const std::function<PlayerInput()>& controls);
    /// A whole frame, while none can be shown: the room goes on, and the craft rests.
    void run_unwatched();

    /// Returns whether the command is dealt with, be it done or refused.
    [[nodiscard]] bool obey(UiCommand command);
    /// For UiCommand::host_room and join_room. Any error becomes the refusal.
    void open_from_menu(UiCommand command, const RoomChoice& choice, Difficulty difficulty);
    /// The lobby is open for as long as this is told, each frame, that it is wanted.
    void browse(bool wanted);

    /// Null outside a room.
    [[nodiscard]] const RoomMatch* room() const { return room_.get(); }
    /// Null unless a room's match is in play.
    [[nodiscard]] const Outlook* outlook() const { return room_ && room_->has_match() ? &room_->outlook() : nullptr; }
    [[nodiscard]] std::vector<ListedRoom> listed_rooms() const;
    [[nodiscard]] const std::string& refusal() const { return refusal_; }
    /// Of the last room that was left.
    [[nodiscard]] const std::optional<RoomFigures>& figures() const { return figures_; }

private:
    [[nodiscard]] Compatibility compatibility() const;
    [[nodiscard]] Result<RoomMatch> host(const RoomRequest& request);
    [[nodiscard]] Result<RoomMatch> join(const RoomRequest& request) const;
    [[nodiscard]] Result<void> take_snapshot();
    [[nodiscard]] Result<void> deal_with_end(const Result<void>& cause);
    [[nodiscard]] bool has_run_its_ticks() const { return options_->ticks && room_->ticks() >= *options_->ticks; }
    void announce(const Event& event);

    const PlayOptions* options_;
    const WorldIndex* world_;
    Playthrough* game_;
    Notices* notices_;

    std::unique_ptr<RoomMatch> room_;  ///< Null outside a room.
    bool hosts_ = false;
    bool from_menu_ = false;
    bool drained_ = false;  ///< The last tick() found nothing to run.
    bool over_ = false;
    Result<void> unreported_;  ///< From run_unwatched().
    std::optional<RoomFigures> figures_;

    std::optional<Lobby> lobby_;
    bool browsing_ = false;
    std::string refusal_;
};

}  // namespace hail
