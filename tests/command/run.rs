//! Runs the command, and checks what it printed.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The command with these space-separated arguments, and pipes on all three streams.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(arguments: &str) -> Run {
    feed(arguments, "")
}

pub fn run_in(folder: &Path, arguments: &str) -> Run {
    finish(command(arguments).current_dir(folder).spawn().unwrap(), "")
}

pub fn feed(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(command(arguments).spawn().unwrap(), input)
}

/// Gives the child its input, if it still has a pipe for that, and waits for it.
pub fn finish(mut child: Child, input: impl AsRef<[u8]>) -> Run {
    let (stdin, input) = (child.stdin.take(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may rightly stop reading early.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

impl Run {
    /// Asserts a success that printed exactly this, and nothing on stderr.
    #[track_caller]
    pub fn prints(&self, expected: &str) {
        assert_eq!((self.status, &*self.stdout, &*self.stderr), (0, expected, ""));
    }

    /// Asserts the exit status, and that stderr has all these phrases.
    #[track_caller]
    pub fn ends(&self, status: i32, phrases: &[&str]) -> &Self {
        assert_eq!(self.status, status, "{self:?}");
        assert!(
            phrases.iter().all(|phrase| self.stderr.contains(phrase)),
            "{phrases:?} in {self:?}"
        );
        self
    }

    /// Like [`Run::ends`], with nothing on stdout.
    #[track_caller]
    pub fn fails(&self, status: i32, phrases: &[&str]) {
        assert_eq!(self.ends(status, phrases).stdout, "");
    }
}
