import type { Run } from '../features/schedule/state.ts'
import type { Ui, View } from '../terminal/ui.ts'

export function runView({ task, date, outcome, reason, attempt, problems, log }: Run, ui: Ui): View {
  const job = `${task} for ${date}`
  const lines = {
    ok: ui.done(reason ? `${job}: ${reason}` : job),
    skipped: ui.hang(ui.dim('○ '), `${job} ${ui.dim(`skipped: ${reason}`)}`),
    waiting: ui.hang(ui.caution('◐ '), `${job} is waiting ${reason}`),
    failed: ui.failed(`${job} failed (attempt ${attempt}): ${reason}`),
  }
  return [lines[outcome], problems.map(ui.warning), outcome === 'failed' && log && ui.remark(ui.path(log))]
}
