"""The window's sounds."""

import os
import subprocess
import sys

from plyground_clients.gui import sounds


def test_without_an_audio_device_a_sound_is_silence_and_no_complaint():
    script = "from plyground_clients.gui import sounds; sounds.play('won')"
    env = {**os.environ, "SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": os.devnull}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, check=True)
    assert done.stderr == b""


def test_sounds_are_quiet_and_end_in_silence():
    for cue in sounds.Cue.__args__:
        wave = sounds.samples(cue)
        assert 1000 < max(wave) < 32_767 / 3
        assert abs(wave[0]) + abs(wave[-1]) < 50
