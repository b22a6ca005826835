import type { Question, QuestionRecord } from '../features/loop/questions.ts'
import type { Ui, View } from '../terminal/ui.ts'

/** A question with its evidence and its two numbered candidates. */
export function questionLines(question: QuestionRecord & Partial<Question>, ui: Ui): View {
  const { id, uncertainty, evidence, candidates, follow_up, status = 'open', skip_reason } = question
  const marks = { open: ui.caution('  ? '), answered: ui.good('  ✓ '), skipped: ui.dim('  – ') }
  const ownWords = evidence.kind === 'quote' && evidence.verified !== false
  const bar = ownWords ? ui.accent('    ┃ ') : ui.chalk.magenta('    ┆ ')
  const standing = status === 'open' ? '' : ` · ${status}${skip_reason ? `: ${skip_reason}` : ''}`
  return [
    ui.hang(marks[status], ui.bold(uncertainty)),
    ui.hang('    ', ui.dim(id + standing)),
    status === 'open' && [
      ui.hang(bar, evidence.text + (evidence.verified === false ? ui.dim(' (not found in your notes)') : ''), bar),
      candidates.map((candidate, at) => ui.hang(ui.accent(`    ${at + 1} `), candidate)),
      follow_up && ui.hang('    → ', follow_up.text),
    ],
  ]
}
