/** A task in one call: its first steps are done, and the prompt comes with just the context that it needs. */
import { briefing } from '../../features/briefing/briefing.ts'
import { briefingFor } from '../../features/briefing/for-task.ts'
import { scoresADay, wordsDigest } from '../../features/schedule/words.ts'
import type { Context } from '../context.ts'
import { daysRead, type PromptRequest, renderPrompt } from './prompt.ts'

export interface Assignment {
  prompt: string
  /** Absent if there is nothing to do. */
  context?: object
  nothing_to_do?: true
  store_revision?: string
}

/** The report's path and the revision are of no use to the agent, and the path names this machine. */
const auditFindings = (result: object) =>
  Object.fromEntries(Object.entries(result).filter(([key]) => !['report', 'store_revision'].includes(key)))

export async function assignment(base: Context, request: PromptRequest): Promise<Assignment> {
  const { task } = request
  const date = base.clock.day(request.date)
  const asAgent = () => base.fork({ audience: 'agent', showPrivate: false })
  const ingest = task === 'calibrate' || task === 'feedback' ? await asAgent().call('feedback ingest', {}) : undefined
  const audit = task === 'audit' ? await asAgent().call('audit weekly', { as_of: date }) : undefined
  const look = asAgent()
  const { whole, hasWords } = look.read((folder) => {
    const whole = briefing(folder, date, daysRead(task, true))
    const days = scoresADay(task) ? [date] : whole.days.map((day) => day.date)
    return { whole, hasWords: days.some((day) => wordsDigest(folder, task, day)) }
  })
  const pending = whole.pending_feedback.length > 0
  const busy = { calibrate: pending || hasWords, feedback: pending, daily: hasWords, g: hasWords, audit: true }[task]
  const revision = look.revision() ?? ''
  const prompt = await renderPrompt(base, request, { revision, scanned: !ingest?.failure, pending, idle: !busy })
  for (const warning of [...look.warnings, ingest?.failure ?? []].flat()) base.warn(warning)
  if (!busy) return { prompt, nothing_to_do: true }
  // The other tasks leave feedback to these two, and would only read it twice.
  const lean = briefingFor(task, ingest ? whole : { ...whole, pending_feedback: [] })
  return { prompt, context: { ...lean, audit: audit && auditFindings(audit.result) }, store_revision: revision }
}

/** The context is one line of JSON, so no text of a note can end its fence. */
export const asText = ({ prompt, context }: Assignment): string =>
  context ? `${prompt}\n\`\`\`json\n${JSON.stringify(context)}\n\`\`\`\n` : prompt
