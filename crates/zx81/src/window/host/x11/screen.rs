//! Sends just the rows that have changed, through shared memory.
//!
//! minifb copies the whole window twice for any change, which costs several times what the emulation does.

use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat, Window};

/// It holds the whole window at the usual size. A larger one goes in bands.
const SHARED_BYTES: u32 = 4 << 20;

pub struct Screen {
    window: Window,
    depth: u8,
    context: Gcontext,
    segment: Seg,
    shared: File,
}

impl Screen {
    pub fn attach(x11: &impl Connection, window: Window) -> Result<Self> {
        let (context, segment) = (x11.generate_id()?, x11.generate_id()?);
        let shared = x11.shm_create_segment(segment, SHARED_BYTES, false)?;
        let shared = shared.reply()?.shm_fd.into();
        x11.create_gc(context, window, &CreateGCAux::new())?
            .check()?;
        Ok(Self {
            window,
            depth: x11.get_geometry(window)?.reply()?.depth,
            context,
            segment,
            shared,
        })
    }

    pub fn show(
        &self,
        x11: &impl Connection,
        pixels: &[u32],
        width: u32,
        rows: Range<u32>,
    ) -> Result<()> {
        let band = SHARED_BYTES / size_of::<u32>() as u32 / width;
        for top in rows.clone().step_by(band as usize) {
            let height = band.min(rows.end - top);
            let pixels = &pixels[(top * width) as usize..][..(height * width) as usize];
            self.shared.write_all_at(bytemuck::cast_slice(pixels), 0)?;
            let (width, height) = (width as u16, height as u16);
            let format = ImageFormat::Z_PIXMAP.into();
            #[rustfmt::skip]
            let sent = x11.shm_put_image(
                self.window, self.context, width, height, 0, 0, width, height, 0, top as i16,
                self.depth, format, false, self.segment, 0,
            )?;
            // Once the server has answered, the memory may be written again.
            sent.check()?;
        }
        Ok(())
    }
}
