//! Going back, which is replaying: the last stop before now is the last that a replay comes to.

use zx81_headless::{Passing, Time, Zx81};

use super::{Reason, Session, Stopped, detail, watches};
use crate::stepping::Stepping;
use crate::{Breakpoint, Motion, Stride, Trigger};

/// A change to a variable shows when the next line starts, which is within this time.
const REST_OF_LINE: Time = Time::seconds(1.0);

impl Session {
    /// Goes back to the last breakpoint or, with a `stride`, by a step at most. The whole machine is as it was.
    pub fn go_back(&mut self, zx81: &mut Zx81, stride: Option<Stride>) -> Stopped {
        let step = |zx81: &Zx81, motion, stride, in_code| {
            Stepping::new(zx81, motion, stride, in_code, self.view())
        };
        let back = stride.map(|stride| step(zx81, Motion::Over, stride, self.is_in_code(zx81)));
        // A step back from just after a change must not find that change again and again.
        let breakpoints = if back.is_some() {
            &[][..]
        } else {
            &self.breakpoints
        };
        let mut found = self.back_to_last(zx81, breakpoints, back.as_ref());
        if let Some(Stopped {
            reason: Reason::Breakpoint(_, trigger),
            passing,
            ..
        }) = &mut found
        {
            // A change shows once it is made. Its maker is what the user wants to see.
            let in_code = matches!(*passing, Passing::Access { by, .. } if self.view().shows(by));
            if let Trigger::Memory(..) | Trigger::Variable(_) = trigger {
                let maker = step(zx81, Motion::In, Stride::Line, in_code);
                *passing = self
                    .back_to_last(zx81, &[], Some(&maker))
                    .map_or(Passing::Line(0), |it| it.passing);
            }
        }
        let start = || {
            (
                Reason::Entry,
                Some("this is as far back as the run is known".into()),
                Passing::Line(0),
            )
        };
        let (reason, detail, passing) =
            found.map_or_else(start, |it| (it.reason, it.detail, it.passing));
        self.stop(reason, detail, passing)
    }

    /// Replays the history a span at a time, the latest first, and leaves the machine at the last
    /// place where a breakpoint or the step would have stopped it, or else at the start.
    fn back_to_last(
        &self,
        zx81: &mut Zx81,
        breakpoints: &[Breakpoint],
        step: Option<&Stepping>,
    ) -> Option<Stopped> {
        let (now, view) = (zx81.now(), self.view());
        let mut breakpoints: Vec<_> = breakpoints
            .iter()
            .filter(|it| it.log.is_none())
            .cloned()
            .collect();
        let watches = watches(&breakpoints, step.filter(|step| step.is_from_code()));
        let (mut end, mut last) = (now, None);
        while last.is_none()
            && end > zx81.history_start()
            && (step.is_some() || !breakpoints.is_empty())
        {
            let mut replay = zx81.recall(end - Time(1));
            let start = replay.now();
            breakpoints.iter_mut().for_each(|it| it.look(&replay));
            let follows_variables = breakpoints
                .iter()
                .any(|it| matches!(it.trigger, Trigger::Variable(_)));
            // One T-state more, to see an instruction that starts at the span's end.
            let beyond = if follows_variables {
                REST_OF_LINE
            } else {
                Time(1)
            };
            let mut look = |replay: &Zx81, passing| {
                let mut found = None;
                if replay.now() < now
                    && step.is_some_and(|step| step.could_have_begun_at(replay, passing, view))
                {
                    found = Some((Reason::Step, None));
                }
                for breakpoint in &mut breakpoints {
                    let is_change = matches!(
                        breakpoint.trigger,
                        Trigger::Memory(..) | Trigger::Variable(_)
                    );
                    let is_hidden =
                        matches!(passing, Passing::Access { .. }) && view.hides_display(replay);
                    if breakpoint.is_met(replay, passing)
                        && !is_hidden
                        && (replay.now() < now || is_change && replay.now() == now)
                        && breakpoint.holds(replay, view.symbols).unwrap_or(true)
                    {
                        let trigger = breakpoint.trigger.clone();
                        found = Some((
                            Reason::Breakpoint(breakpoint.id, trigger.clone()),
                            detail(replay, &trigger, passing, view),
                        ));
                    }
                }
                if let Some((reason, detail)) = found {
                    last = Some((
                        replay.now(),
                        Stopped {
                            reason,
                            detail,
                            passing,
                        },
                    ));
                }
                false
            };
            if let Some(line) = replay.first_line() {
                look(&replay, Passing::Line(line));
            }
            replay.run_watching((end + beyond).min(now + Time(1)) - start, &watches, look);
            end = start;
        }
        zx81.go_back(last.as_ref().map_or(zx81.history_start(), |it| it.0));
        last.map(|it| it.1)
    }
}
