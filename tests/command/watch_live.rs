//! `watch` on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};

use crate::run::{command, finish};

const LEAVES_THE_SCREEN: &str = "\x1b[?25h\x1b[?1049l";

struct Terminal {
    keyboard_and_screen: File,
    child: Child,
}

impl Terminal {
    /// The time limit keeps a test that waits in vain from waiting for ever.
    fn open(arguments: &str) -> Self {
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
        let name = ptsname(&ours, Vec::new()).unwrap().into_string().unwrap();
        let theirs = || File::options().read(true).write(true).open(&name).unwrap();
        let mut command = command(&format!("{arguments} --time-limit 60s"));
        let child = command.stdin(theirs()).stdout(theirs()).env("NO_COLOR", "1").spawn().unwrap();
        Self { keyboard_and_screen: ours.into(), child }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard_and_screen.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let mut seen = Vec::new();
        while !seen.ends_with(text.as_bytes()) {
            let mut byte = [0];
            let read = self.keyboard_and_screen.read_exact(&mut byte);
            assert!(read.is_ok(), "{text:?} in {:?}", String::from_utf8_lossy(&seen));
            seen.extend(byte);
        }
        self
    }

    fn is_raw(&self) -> bool {
        !tcgetattr(&self.keyboard_and_screen).unwrap().local_modes.contains(LocalModes::ICANON)
    }

    #[track_caller]
    fn ends_restored(mut self, status: i32) {
        self.shows(LEAVES_THE_SCREEN).shows("actions");
        assert!(!self.is_raw());
        finish(self.child, "").ends(status, &[]);
    }
}

#[test]
fn keys_pause_step_and_change_the_speed() {
    let mut terminal = Terminal::open("queens watch 4 --delay 40s");
    terminal.shows("the puzzle").shows("playing, 40.0 s a step");
    assert!(terminal.is_raw());
    terminal.press(" ").shows("paused");
    terminal.press("\x1b[C\x1b[C\x1b[C").shows("take back r2c3");
    terminal.press("\x1b[D").shows("a queen on r2c3").shows("step        2");
    terminal.press("++-").shows("10.0 s a step").shows("20.0 s a step");
    terminal.press("++++++++++++ ").shows("solved").shows("finished");
    terminal.press("q");
    terminal.ends_restored(0);
}

#[test]
fn every_way_out_restores_the_terminal() {
    for (signal, status) in [(None, 130), (Some(Signal::TERM), 143), (Some(Signal::HUP), 143)] {
        let mut terminal = Terminal::open("queens watch 20 --all --delay 0");
        terminal.shows("solutions");
        match signal {
            Some(signal) => kill_process(Pid::from_child(&terminal.child), signal).unwrap(),
            None => _ = terminal.press("\x03"),
        }
        terminal.ends_restored(status);
    }

    let mut refused = Terminal::open("queens watch 8 --algorithm mirror --block r1c1");
    refused.shows(LEAVES_THE_SCREEN);
    finish(refused.child, "").ends(2, &["the mirror search needs"]);
}
