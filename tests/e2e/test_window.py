"""A real window, and real key presses."""

import signal
import subprocess
import time

from harness import HAILFIELD, GameTest, Window, read_pixels, read_size, wait_until


class Keys(GameTest):
    def setUp(self):
        super().setUp()
        self.start_display()

    def test_fly_fire_and_switch(self):
        game = Window(self, "--screenshot", "last.png")
        game.press("b", "storm of 10000 ")
        game.press("p", "pooling off")
        game.press("i", "instancing off")
        game.press("i", "instancing on")
        game.press("p", "pooling on")
        game.press("p", "pooling off")
        game.press("shift+b", "storm of 0 ")
        game.press("bracketright", "Load distance 2")
        game.expect("loaded Sector_.*2")
        game.press("bracketleft", "Load distance 1")
        game.expect("unloaded Sector_")
        game.xdotool("key", "F3", "mousemove", "--window", game.id, 160, 60, "key", "F3")
        game.next_frame()
        game.xdotool("mousedown", 1, "keydown", "s", "keydown", "space")
        game.expect("player entered Sector_0_1")
        game.xdotool("keyup", "s", "keyup", "space", "mouseup", 1)

        stats = game.finish(signal.SIGINT)
        self.assertEqual((stats["bullets"]["pooling"], stats["bullets"]["toggles"]), (False, 3))
        self.assertGreater(stats["player"]["rounds_fired"], 3)
        self.assertGreater(stats["bullets"]["spawned"], stats["player"]["rounds_fired"])
        self.assertGreater(len(set(read_pixels(self.folder / "last.png"))), 1000)

    def test_the_free_camera_takes_the_arrows_and_gives_them_back(self):
        game = Window(self, "--tint")
        game.press("shift+F8", "free camera on")
        before = read_pixels(game.screenshot())
        game.xdotool("keydown", "Right")

        def has_moved():
            return sum(a != b for a, b in zip(before, read_pixels(game.screenshot()))) > len(before) / 4
        wait_until(has_moved, "the view to move")
        game.xdotool("keyup", "Right", "key", "F8")
        game.press("shift+F8", "free camera off")
        game.xdotool("keydown", "Down", "keydown", "space")
        game.expect("player entered Sector_0_1")
        game.xdotool("keyup", "Down", "keyup", "space")

        stats = game.finish()
        self.assertAlmostEqual(stats["player"]["position"][0], 0, delta=1)
        self.assertGreater(stats["gpu"]["pass_ms"]["terrain"]["p50"], 0)


class Desktop(GameTest):
    def setUp(self):
        super().setUp()
        self.start_display()

    def test_keys_are_answered_while_ticks_overrun(self):
        # Mesa 25's null driver crashes as a window closes.
        crashes_at_exit = "Mesa 25." in self.command(HAILFIELD, "doctor").stdout
        self.env["GALLIUM_NOOP"] = "1"  # A driver that draws nothing, so that only the ticks are slow.
        game = Window(self, "--bullets", 4_000_000, "--pooling", "off", "--skip", 130)
        game.press("p", "pooling on")
        game.press("p", "pooling off")
        self.assertEqual(game.finish(any_status=crashes_at_exit)["bullets"]["toggles"], 2)

    def test_resize_fullscreen_minimise_and_restore(self):
        self.background("openbox", stderr=subprocess.DEVNULL)
        wait_until(lambda: "window id" in self.command("xprop", "-root", "_NET_SUPPORTING_WM_CHECK").stdout, "openbox")
        game = Window(self)

        def becomes(size):
            wait_until(lambda: read_size(game.screenshot()) == size, f"a picture of {size}")

        game.xdotool("windowsize", "--sync", game.id, 401, 277)
        becomes((401, 277))
        game.xdotool("key", "alt+Return")
        becomes((800, 450))
        game.xdotool("key", "alt+Return")
        becomes((401, 277))
        game.xdotool("windowminimize", "--sync", game.id)
        time.sleep(0.3)
        game.xdotool("windowactivate", "--sync", game.id)
        self.assertGreater(len(set(read_pixels(game.screenshot()))), 500)
        game.xdotool("key", "alt+F4")
        game.finish(how=None)

    def test_losing_the_focus_pauses_and_lets_go_of_the_keys(self):
        game = Window(self)
        self.background("xev", stdout=subprocess.DEVNULL)
        other = game.xdotool("search", "--sync", "--onlyvisible", "--name", "Event Tester").split()[0]
        game.xdotool("keydown", "d")
        game.next_frame()
        game.xdotool("windowfocus", "--sync", other, "keyup", "d")
        time.sleep(1)
        game.xdotool("windowfocus", "--sync", game.id)
        game.next_frame()
        paused = read_pixels(game.screenshot())
        time.sleep(0.3)
        ground = slice(320 * 100, 320 * 101)
        self.assertEqual(read_pixels(game.screenshot())[ground], paused[ground])

        game.xdotool("key", "Escape")
        time.sleep(2)
        stats = game.finish()
        self.assertGreater(stats["player"]["position"][0], 0)
        self.assertLess(stats["player"]["position"][0], 40 * (stats["ticks"] / 60 - 1.5))  # It cruises at 40 m/s.

    def test_azerty_flies_with_the_same_physical_keys(self):
        self.command("setxkbmap", "fr")
        game = Window(self, "--at", "0,390")
        game.xdotool("keydown", 25)  # The key that is W in America and Z in France.
        game.expect("player entered Sector_0_1")
        game.finish()
