/** A task's prompt: the frame of `prompts/LANGUAGE/`, the task's own parts, and the folder's facts of the moment. */

import { readFileSync } from 'node:fs'
import { addDays, WEEKDAY_NAMES, weekday } from '../../core/days.ts'
import { fillTemplate, type TemplateValues } from '../../core/template.ts'
import { oneLine } from '../../core/wording.ts'
import { gScale, padScale, xpScale } from '../../features/briefing/scales.ts'
import { periodsToSummarise } from '../../features/memory/summaries.ts'
import { describeCheck } from '../../features/rules/checks.ts'
import { activeRules, type Rule } from '../../features/rules/rules.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Language, Task } from '../../journal/settings.ts'
import type { Context } from '../context.ts'
import { inputOutline } from './schema.ts'

export interface PromptRequest {
  task: Task
  language?: Language
  date?: string
  /** `schedule tick` makes the checkpoints and the Notion push itself. */
  scheduled?: boolean
  /** For a model that has the tools of `mcp`, and no shell. */
  tools?: boolean
}

/** What a prompt knows when the context comes with it. */
export interface Looked {
  revision: string
  /** Whether all feedback could be read. */
  scanned: boolean
  pending: boolean
  idle: boolean
}

/** How many days each task reads, and the commands whose inputs it needs. */
const NEEDS: Record<Task, { days: number; commands: string[] }> = {
  calibrate: { days: 14, commands: ['decide', 'question add', 'question follow-up', 'outreach send'] },
  feedback: { days: 3, commands: ['decide', 'question add', 'g feedback', 'outreach send'] },
  daily: { days: 1, commands: ['pad add', 'xp score', 'note write', 'usage add', 'memory add'] },
  g: { days: 2, commands: ['g predict', 'g feedback', 'usage add'] },
  audit: { days: 7, commands: ['question add', 'decision pending', 'summary write', 'outreach send'] },
}

/** With its context a task reads at most a week: calibrate runs daily, and has seen the days before. */
export const daysRead = (task: Task, withContext: boolean): number => Math.min(NEEDS[task].days, withContext ? 7 : 14)

const bullets = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n')

/** An id matters only where a receipt or an override can name it, and a scope only to a task that may replace the rule. */
function ruleLine({ id, scope, text, check, decision_id }: Rule, scoped: boolean): string {
  const facts = [decision_id, check && `check: ${describeCheck(check)}`].filter(Boolean).join('; ')
  return oneLine(`${facts && `\`${id}\` `}${scoped ? `[${scope}] ` : ''}${text}${facts && ` (${facts})`}`)
}

function factsOf(folder: Journal, request: PromptRequest, language: Language, looked?: Looked): TemplateValues {
  const { settings, preset, clock } = folder
  const { task, tools = false, scheduled = false } = request
  const date = clock.day(request.date)
  const { version, rules } = activeRules(folder)
  const checkpoints = !scheduled && !tools
  const scoresADay = task === 'daily' || task === 'g'
  // A day that was asked for by name is worked on alone; a scheduler names every day, today included.
  const routine = request.date === undefined || (!checkpoints && date === clock.today)
  const [due, isWeek] = [task === 'audit' ? periodsToSummarise(folder, date) : [], /-W/]
  // A check is about a written block, and the G task writes none.
  const bearing = rules.filter(({ check }) => task !== 'g' || !check)
  const levels = Object.fromEntries(preset.xp.dimensions.map(({ id }, at) => [id, at % 3]))
  return {
    ...{ task, date, tools, checkpoints, today: clock.today, now: clock.timestamp, timezone: settings.timezone },
    // A goal's "before Sunday" needs it.
    weekday: language === 'zh' ? `周${'一二三四五六日'[weekday(date)]}` : (WEEKDAY_NAMES[weekday(date)] ?? ''),
    brief: !!looked,
    revision: looked?.revision ?? 'REVISION',
    look_again: tools
      ? 'note_context'
      : `etrace prompt ${task}${scoresADay && request.date ? ` --date ${date}` : ''} --with-context${scheduled ? ' --scheduled' : ''} --raw`,
    scan: looked?.scanned === false ? 'failed' : 'ok',
    unread: looked?.scanned === false,
    decides: looked?.pending ?? true,
    asks: task === 'calibrate',
    saves: checkpoints && (!looked || scoresADay),
    times: settings.tasks[task].join(', '),
    preset: settings.preset,
    chinese: settings.language === 'zh',
    days: String(daysRead(task, !!looked)),
    ingests: task === 'calibrate' || task === 'feedback',
    week_to_summarise: due.find(({ period }) => isWeek.test(period))?.period ?? '',
    longer_to_summarise: due
      .flatMap(({ period, from, to }) => (isWeek.test(period) ? [] : `${period} (${from}..${to})`))
      .join(', '),
    audits: task === 'audit',
    mail: settings.outreach !== 'note',
    mails: settings.outreach !== 'note' && !scoresADay,
    kind: task === 'calibrate' ? 'questions' : 'report',
    notion: checkpoints && routine && scoresADay && !!settings.credentials.notion,
    next_day:
      routine && settings.create_notes && !settings.sidecar && settings.note_template === 'form' && addDays(date, 1),
    note_path: JSON.stringify(folder.notePath(date, 'ai:narrative')),
    request_id: `${task}-${date}-${Math.floor(clock.now / 1000).toString(36)}`,
    rules_version: String(version),
    rules: bullets(bearing.map((rule) => ruleLine(rule, !scoresADay && looked?.pending !== false))),
    unchecked_decision: rules.find((rule) => rule.decision_id && !rule.check)?.decision_id ?? '',
    levels: JSON.stringify(levels).replace(/[:,]/g, '$& '),
    pad_scale: bullets(padScale(preset, language)),
    xp_scale: bullets(xpScale(preset, language)),
    g_scale: bullets(gScale(preset, language)),
    question_forms: bullets(
      preset.questionTemplates.map(({ label, prompt }) => `${label[language]}: ${prompt[language]}`),
    ),
  }
}

/** A task's file is its title, its guidance, and a last fence with the operations of its example. */
function templateOf(context: Context, task: Task, language: Language, idle = false): string {
  const read = (name: string) => readFileSync(context.asset(`prompts/${language}/${name}.md`), 'utf8')
  if (idle) return read('idle')
  const [, title = '', guidance = '', operations = ''] =
    /^(.*)\n([\s\S]*)```json\n([\s\S]*)\n```\s*$/.exec(read(task)) ?? []
  const parts: Record<string, string> = { title, guidance, operations }
  const include = (text: string): string =>
    text.replace(/\{\{>(\w+)\}\}/g, (_, name) => include(parts[name] ?? read(name)))
  return include(read('frame'))
}

export async function renderPrompt(context: Context, request: PromptRequest, looked?: Looked): Promise<string> {
  const { task, language = context.settings.language } = request
  const facts = context.fork({ audience: 'agent' }).read((folder) => factsOf(folder, request, language, looked))
  const unneeded = [!facts.decides && 'decide', !facts.unchecked_decision && 'usage add']
  const inputs = await Promise.all(
    NEEDS[task].commands
      .filter((name) => !unneeded.includes(name))
      .map(async (name) => `\`${name}\`: \`${inputOutline(await context.engine.describe(name))}\``),
  )
  const template = templateOf(context, task, language, looked?.idle)
  return `${fillTemplate(template, { ...facts, inputs: bullets(inputs) }).trim()}\n`
}

/** For a chat in which the person asks about their past. */
export function recallPrompt(context: Context, question: string, language = context.settings.language): string {
  const template = readFileSync(context.asset(`prompts/${language}/recall.md`), 'utf8')
  return fillTemplate(template, { question: oneLine(question), today: context.clock.today })
}
