import { counted, shortDay } from '../core/wording.ts'
import type { Unread } from '../features/trackers/series.ts'
import type { Ui, View } from '../terminal/ui.ts'

/** The newest values that are in no figure, each with the command that settles it. */
export function unreadView(unread: Unread[], ui: Ui, most = 1): View {
  const rest = unread.length - most
  return [
    unread
      .slice(-most)
      .map(({ date, text, reason, fix }) =>
        ui.warning(`Not counted: "${text}" (${shortDay(date)}): ${reason}. ${ui.accent(fix)}`),
      ),
    rest > 0 &&
      ui.remark(`${counted(rest, 'more value')} could not be read; "etrace track show NAME" lists a tracker's.`),
  ]
}
