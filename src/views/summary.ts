import { shortDay } from '../core/wording.ts'
import type { PeriodSummary } from '../features/memory/summaries.ts'
import type { Ui, View } from '../terminal/ui.ts'

type Shown = Pick<PeriodSummary, 'period' | 'text' | 'stale' | 'withheld'> & Partial<Pick<PeriodSummary, 'cites'>>

export const summaryView = ({ period, text, cites = [], stale, withheld }: Shown, ui: Ui): View => [
  ui.section(`${period} ${ui.dim('· summary by the AI')}`),
  ui.quote(text, 'ai'),
  cites.map(({ date, quote }) => ui.quote(`${quote} ${ui.dim(`· ${shortDay(date)}`)}`)),
  withheld
    ? ui.text(ui.caution('Withheld from agents: a passage that it was written from is now private.'))
    : stale && ui.remark('Stale: your words of this period have changed since.'),
]
