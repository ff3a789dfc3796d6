//! The monitor in a snapshot.

use super::{Activity, Monitor};
use crate::snapshot::format1;

impl From<&Monitor> for format1::Monitor {
    fn from(monitor: &Monitor) -> Self {
        Self {
            activity: match monitor.activity {
                Activity::Editing => format1::Activity::Editing,
                Activity::Running => format1::Activity::Running,
            },
            polls: (&monitor.polls).into(),
            poll_count: monitor.poll_count,
            idle: monitor.idle,
            ready: monitor.ready,
            spun: monitor.spun,
            scanned_at: monitor.scanned_at,
            read_last_k: monitor.read_last_k,
            ppc_low_written: monitor.ppc_low_written,
            at_editor: monitor.at_editor,
            cdflag_read: monitor.cdflag_read,
            sweep_at: monitor.sweep_at,
            idle_at: monitor.idle_at,
            settles_at: monitor.settles_at,
        }
    }
}

impl From<format1::Monitor> for Monitor {
    fn from(stored: format1::Monitor) -> Self {
        Self {
            activity: match stored.activity {
                format1::Activity::Editing => Activity::Editing,
                format1::Activity::Running => Activity::Running,
            },
            polls: stored.polls.into(),
            poll_count: stored.poll_count,
            idle: stored.idle,
            ready: stored.ready,
            spun: stored.spun,
            scanned_at: stored.scanned_at,
            read_last_k: stored.read_last_k,
            ppc_low_written: stored.ppc_low_written,
            at_editor: stored.at_editor,
            cdflag_read: stored.cdflag_read,
            sweep_at: stored.sweep_at,
            idle_at: stored.idle_at,
            settles_at: stored.settles_at,
        }
    }
}
