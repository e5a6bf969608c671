"""Captures, replayed by RenderDoc itself."""

import importlib.util
import json
import shutil
import sys
import unittest
from pathlib import Path

from harness import HAILFIELD, SMALL, GameTest, Window, read_pixels, wait_until


class Captures(GameTest):
    @classmethod
    def setUpClass(cls):
        if not shutil.which("renderdoccmd") or not importlib.util.find_spec("renderdoc"):
            raise unittest.SkipTest("RenderDoc and its Python module are not installed")

    def setUp(self):
        super().setUp()
        self.start_display()

    def replay(self, capture):
        script = Path(__file__).with_name("rdc_summary.py")
        summary = json.loads(self.command(sys.executable, script, capture, "--png", "replay.png").stdout)
        self.assertEqual(summary["resources"]["unnamed"], [])
        self.assertEqual(summary["debug_messages"], [])
        self.assertEqual([draw for draw in summary["draws"] if not draw["marker"]], [])
        return {group["name"]: group for group in summary["markers"]}

    def captures(self):
        return sorted(self.folder.rglob("*.rdc"))

    def test_a_storm_is_one_draw_and_replays_as_it_looked(self):
        stats = self.play(*SMALL, "--bullets", 100_000, "--skip", 200, "--ticks", 203, "--renderdoc",
                          "--capture-frame", 3, "--capture-to", "my storm.rdc", "--screenshot", "live.png")
        self.assertEqual(self.captures(), [self.folder / "my storm.rdc"])
        self.assertEqual(stats["gpu"]["errors"], 0)
        groups = self.replay("my storm.rdc")
        self.assertLessEqual({"terrain", "props", "bullets", "ui"}, groups.keys())
        self.assertEqual(groups["bullets"]["draws"], 1)
        self.assertGreater(groups["bullets"]["instances"], 90_000)
        self.assertEqual(read_pixels(self.folder / "replay.png"), read_pixels(self.folder / "live.png"))

    def test_a_frame_that_uploads_replays_as_it_looked(self):
        game = Window(self, "--renderdoc", "--load-distance", 0, "--disk-rate", 0.5)
        game.xdotool("key", "shift+F12")
        game.next_frame()
        self.assertEqual(self.captures(), [])
        game.xdotool("key", "bracketright")
        capture = Path(game.expect("Capture saved to (.*)\n")[1])
        game.finish()
        self.assertRegex(" ".join(self.replay(capture)), r"upload (Sector|Level\d)_-?\d_-?\d")

    def test_one_press_writes_one_file_under_the_launcher(self):
        game = Window(self, "--seconds", 600, launcher=("renderdoccmd", "capture", "-w", "-c", self.folder / "shot"))
        capture = Path(game.press("F12", "Capture saved to (.*)\n")[1])
        game.next_frame()
        game.xdotool("key", "Escape", "key", "Up", "key", "Return")  # Quit.
        wait_until(lambda: game.process.poll() is not None, "the game to quit")
        self.assertEqual(self.captures(), [capture])
        self.assertTrue(capture.name.startswith("shot"))
        self.assertIn("terrain", self.replay(capture))

    def test_f12_offers_to_restart_under_renderdoc(self):
        game = Window(self, "--at", "200,200")
        game.press("p", "pooling off")
        game.xdotool("key", "F12")
        game.next_frame()
        game.xdotool("key", "Return")
        game.attach()
        capture = Path(game.press("F12", "Capture saved to (.*)\n")[1])
        stats = game.finish()
        self.assertEqual(self.captures(), [capture])
        self.assertEqual((stats["bullets"]["pooling"], stats["sectors"]["current"]), (False, [1, 1]))

    def test_a_capture_that_cannot_happen_is_an_error(self):
        for flags, message in ((("--capture-frame", 9), "ended before frame 9"), (("--renderdoc=gone",), "gone")):
            done = self.command(HAILFIELD, "--world", "classic", *SMALL, "--ticks", 1, *flags, check=False)
            self.assertEqual(done.returncode, 1)
            self.assertIn(message, done.stderr)
