//! A private X server with the emulator's window on it, worked by xdotool and read from its pixels.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use zx81_basic::charset;

const FONT: usize = 0x1e00;
const PATIENCE: Duration = Duration::from_secs(40);

/// Ends its process when a test ends, in whatever way.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    zx81: Option<Process>,
    weston: Option<Process>,
    _server: Process,
    home: TempDir,
    display: String,
    /// The display that programs open their windows on, which under weston is XWayland's.
    inner_display: String,
    window: String,
    rom: Vec<u8>,
    /// Where the first character is, and the size of a ZX81 pixel.
    pub paper: (usize, usize, usize),
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_screen("1280x1024x24")
    }

    /// The screen is WIDTHxHEIGHTxDEPTH.
    pub fn with_screen(screen: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            screen,
            "-fbdir",
        ]);
        let mut server = Process(
            server
                .arg(home.path())
                .stderr(Stdio::null())
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());
        Self {
            zx81: None,
            weston: None,
            _server: server,
            home,
            inner_display: display.clone(),
            display,
            window: String::new(),
            rom: zx81_rom::IMAGE.to_vec(),
            paper: (0, 0, 0),
        }
    }

    /// Fills the screen with a Wayland desktop, which takes its keyboard layout from this one.
    pub fn start_weston(&mut self) {
        // The panel would start a terminal at a stray click.
        std::fs::write(self.path("weston.ini"), "[shell]\npanel-position=none\n").unwrap();
        let mut weston = self.command("weston");
        weston.arg("--config").arg(self.path("weston.ini"));
        weston.args(["--backend=x11-backend.so", "--use-pixman", "--xwayland"]);
        weston.args([
            "--width=1280",
            "--height=1024",
            "--log=weston.log",
            "--socket=weston",
        ]);
        weston.env("XDG_RUNTIME_DIR", self.home.path());
        self.weston = Some(Process(weston.stderr(Stdio::null()).spawn().unwrap()));
        let display = |desktop: &Self| {
            let log = desktop.read("weston.log");
            let (_, rest) = log.split_once("xserver listening on display ")?;
            Some(rest.split_once('\n')?.0.to_owned())
        };
        self.until("XWayland", |desktop| display(desktop).is_some());
        self.inner_display = display(self).unwrap();
    }

    /// Puts a file in the config folder.
    pub fn configure(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let folder = self.path(".config/zx81");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join(name), bytes).unwrap();
    }

    pub fn install_rom(&mut self, rom: Vec<u8>) {
        self.configure("original.rom", &rom);
        self.rom = rom;
    }

    pub fn set_layout(&self, layout: &str) {
        assert!(
            self.command("setxkbmap")
                .arg(layout)
                .status()
                .unwrap()
                .success()
        );
    }

    /// A file in the home folder, which is also the working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("LANG", "C.UTF-8");
        command
            .env("DISPLAY", &self.display)
            .env("HOME", self.home.path())
            .current_dir(self.home.path());
        command
    }

    /// A program as the desktop's user would start it.
    pub fn client(&self, program: &str) -> Command {
        let mut command = self.command(program);
        command.env("DISPLAY", &self.inner_display);
        // Desktops set this whether the input method is running or not.
        command.env("XMODIFIERS", "@im=ibus");
        if self.weston.is_some() {
            command.env("WAYLAND_DISPLAY", self.path("weston"));
        }
        command
    }

    pub fn zx81(&self) -> Command {
        self.client(&std::env::var("ZX81").expect("ZX81 names the binary"))
    }

    /// Opens the window, in place of any other. Its messages go to the file `stderr`.
    pub fn open(&mut self, args: &[&str]) {
        self.kill();
        let log = std::fs::File::create(self.path("stderr")).unwrap();
        let child = self.zx81().args(args).stderr(log).spawn().unwrap();
        self.zx81 = Some(Process(child));
        let search = || {
            self.client("xdotool")
                .args(["search", "--onlyvisible", "--name", "zx81$"])
                .output()
                .unwrap()
        };
        self.until("the window", |_| search().status.success());
        self.window = String::from_utf8(search().stdout)
            .unwrap()
            .trim()
            .to_owned();
    }

    /// Opens the window in the corner of a bare server, and gives it the keyboard.
    pub fn play(&mut self, args: &[&str]) {
        self.open(args);
        self.xdo("windowmove WINDOW 0 0 windowfocus --sync WINDOW");
        self.paper = (48 * 3, 40 * 3, 3);
    }

    /// One of the window's properties, as xprop words it.
    pub fn property(&self, name: &str) -> String {
        let xprop = self
            .client("xprop")
            .args(["-id", &self.window, name])
            .output();
        String::from_utf8(xprop.unwrap().stdout).unwrap()
    }

    pub fn kill(&mut self) {
        self.zx81 = None;
    }

    pub fn quit(&mut self) {
        self.quit_by("key ctrl+q");
    }

    pub fn quit_by(&mut self, commands: &str) {
        self.xdo(commands);
        let zx81 = RefCell::new(self.zx81.take().unwrap());
        let status = || zx81.borrow_mut().0.try_wait().unwrap();
        self.until("the end", |_| status().is_some());
        assert!(status().unwrap().success());
    }

    pub fn xdo(&self, commands: &str) {
        let commands = commands.replace("WINDOW", &self.window);
        assert!(
            self.command("xdotool")
                .args(commands.split(' '))
                .status()
                .unwrap()
                .success()
        );
    }

    /// At 15 keys a second.
    pub fn type_text(&self, text: &str) {
        let text = text.replace('\n', "\r");
        assert!(
            self.command("xdotool")
                .args(["type", "--delay", "133", &text])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn paste(&self, text: &str) {
        let mut xclip = self.client("xclip");
        xclip
            .args(["-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut xclip = xclip.spawn().unwrap();
        xclip
            .stdin
            .take()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
        xclip.wait().unwrap();
        self.until("the clipboard", |desktop| desktop.clipboard() == text);
        self.xdo("key ctrl+v");
    }

    pub fn clipboard(&self) -> String {
        let output = self
            .client("xclip")
            .args(["-selection", "clipboard", "-o"])
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    /// The colour at each point of the screen, from the server's frame buffer in XWD format.
    pub fn pixels(&self) -> impl Fn(usize, usize) -> u32 + use<> {
        let xwd = std::fs::read(self.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(xwd.as_chunks().0[index]) as usize;
        let start = field(0) + 12 * field(19);
        let (depth, bytes, row) = (field(3), field(11) / 8, field(12));
        let masks = [14, 15, 16].map(|index| field(index) as u64);
        move |x, y| {
            let mut dot = [0; 8];
            dot[..bytes].copy_from_slice(&xwd[start + y * row + x * bytes..][..bytes]);
            let dot = u64::from_le_bytes(dot);
            let add_channel = |rgb, &mask| rgb << 8 | ((dot & mask) * 255 / mask) as u32;
            match depth {
                24 => dot as u32 & 0xff_ffff,
                _ => masks.iter().fold(0, add_channel),
            }
        }
    }

    /// The text in the picture. A cell that is not exactly a character of the ROM's font reads as `~`.
    pub fn text(&self) -> String {
        let (pixel, (left, top, scale)) = (self.pixels(), self.paper);
        let cell = |row: usize, column: usize| {
            let shows = |code: u8| {
                let pattern = &self.rom[FONT + usize::from(code & 0x3f) * 8..];
                (0..8 * scale)
                    .flat_map(|y| (0..8 * scale).map(move |x| (x, y)))
                    .all(|(x, y)| {
                        let black = (pattern[y / scale] << (x / scale) ^ code) & 0x80 != 0;
                        pixel(left + column * 8 * scale + x, top + row * 8 * scale + y)
                            == if black { 0 } else { 0xff_ffff }
                    })
            };
            (0..64)
                .chain(128..192)
                .find(|&code| shows(code))
                .map_or('~', charset::glyph)
        };
        let row = |row| {
            (0..32)
                .map(|column| cell(row, column))
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        (0..24).map(row).collect()
    }

    #[track_caller]
    pub fn see(&self, text: &str) {
        self.until(text, |desktop| desktop.text().contains(text));
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "never saw {what:?}\n{}{}",
                self.text(),
                self.read("stderr")
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}
