/** What the person reads in the note's questions block and in mail, in Markdown. */

import { counted, oneLine } from '../../core/wording.ts'
import type { Label, Language } from '../../journal/settings.ts'
import type { Memory } from '../memory/memories.ts'
import type { Decision } from './decisions.ts'
import { describeOverride, type Override } from './overrides.ts'
import type { Question } from './questions.ts'
import { isRelayedId } from './relayed.ts'

const WORDS = {
  quiet: { en: 'Nothing to ask you today.', zh: '今天没有要问你的事。' },
  scanFailed: {
    en: 'I could not read everything this time, so there may be questions that I missed.',
    zh: '这次没能读完全部内容，可能漏掉了该问的问题。',
  },
  howToAnswer: {
    en: 'To answer, start a paragraph in the feedback section with the id in brackets, or run `etrace question answer`.',
    zh: '回答时，在反馈区另起一段，以方括号里的编号开头；也可以运行 `etrace question answer`。',
  },
  either: { en: 'Either: ', zh: '可能是：' },
  or: { en: 'Or: ', zh: '也可能是：' },
  quote: { en: 'You wrote:', zh: '你写过：' },
  unverified: { en: 'My quote, which is not in your notes:', zh: '我的引文（未在你的日记里找到）：' },
  behavior: { en: 'What I noticed:', zh: '我注意到：' },
  followUp: { en: 'Following up: ', zh: '再问一句：' },
  answered: { en: 'Answered: ', zh: '已回答：' },
  skipped: { en: 'Skipped: ', zh: '已跳过：' },
  report: { en: 'What I did with your feedback', zh: '你的反馈，我是这样处理的' },
  said: { en: 'You said:', zh: '你说过：' },
  relayed: {
    en: 'Relayed by the agent from a chat. If you did not say it, run',
    zh: '以下由 AI 从对话中转达。若你没有这样说过，请运行',
  },
  asRelayed: { en: 'This is as it was relayed.', zh: '这是照转达的意思定的。' },
  why: { en: 'Why: ', zh: '理由：' },
  user: { en: 'This is as you asked.', zh: '这是照你的意思定的。' },
  agent: { en: 'The details were my own call.', zh: '具体做法是我自己定的。' },
  rule: { en: 'Rule', zh: '规则' },
  active: { en: 'in force', zh: '生效中' },
  superseded: { en: 'since replaced', zh: '已被取代' },
  retired: { en: 'since retired', zh: '已停用' },
  pending: { en: 'Not applied yet: ', zh: '尚未落实：' },
  object: {
    en: 'If you disagree with a decision, say so in your feedback and name its id.',
    zh: '如果不同意某项决定，请在反馈里写上它的编号。',
  },
  overrides: { en: 'Rules that I did not keep', zh: '我没有遵守的规则' },
  memories: { en: 'What I will remember', zh: '我会记住这些' },
  fromYou: { en: 'You asked me to', zh: '是你让我记的' },
  fromNote: { en: 'From your note of ', zh: '出自你的日记，' },
  due: { en: '; due ', zh: '；期限 ' },
  forget: {
    en: 'To remove one, run `etrace memory forget ID`.',
    zh: '要删掉某一条，请运行 `etrace memory forget 编号`。',
  },
} satisfies Record<string, Label>

export interface ShownDecision extends Decision {
  /** The feedback that it cites. */
  said: { id: string; text: string }[]
  rules: { id: string; text: string; status: 'active' | 'superseded' | 'retired' }[]
}

export interface Message {
  scanFailed: boolean
  open: Question[]
  /** Shown earlier in the day, and closed since. */
  closed: Question[]
  summaries: string[]
  decisions: ShownDecision[]
  memories: Memory[]
  overrides: Override[]
}

const quoted = (text: string) => text.split(/\r\n?|\n/).map((line) => `  > ${line}`.trimEnd())

/** A numbered item, with its details indented below it. */
function item(index: number, title: string, details: string[]): string {
  const number = `${index + 1}. `
  return [number + title, ...details.map((line) => ' '.repeat(number.length) + line)].join('\n')
}

function questionItem(question: Question, index: number, language: Language): string {
  const { id, uncertainty, candidates, evidence, follow_up } = question
  const kind = evidence.kind !== 'quote' ? 'behavior' : evidence.verified === false ? 'unverified' : 'quote'
  return item(index, `[${id}] ${oneLine(uncertainty)}`, [
    ...candidates.map((candidate, at) => `- ${WORDS[at === 0 ? 'either' : 'or'][language]}${oneLine(candidate)}`),
    `- ${WORDS[kind][language]}`,
    ...quoted(evidence.text),
    ...(follow_up ? [`- ${WORDS.followUp[language]}${oneLine(follow_up.text)}`] : []),
  ])
}

function decisionItem(decision: ShownDecision, index: number, language: Language): string {
  const asked = decision.feedback_ids.some(isRelayedId) ? 'asRelayed' : 'user'
  const reasons = decision.rule_changes.flatMap(({ reason }) => (typeof reason === 'string' && oneLine(reason)) || [])
  return item(index, `[${decision.id}] ${oneLine(decision.decision)}`, [
    ...decision.said.flatMap(({ id, text }) => [
      isRelayedId(id) ? `- ${WORDS.relayed[language]} \`etrace feedback withdraw ${id}\`` : `- ${WORDS.said[language]}`,
      ...quoted(text),
    ]),
    ...[...new Set(reasons)].map((reason) => `- ${WORDS.why[language]}${reason}`),
    ...decision.rules.map(
      ({ id, text, status }) =>
        `- ${WORDS.rule[language]} ${oneLine(id)} (${WORDS[status][language]}): ${oneLine(text)}`,
    ),
    `- ${WORDS[decision.value_source === 'user' ? asked : 'agent'][language]}`,
    ...(decision.pending ? [`- ${WORDS.pending[language]}${oneLine(decision.pending.reason)}`] : []),
  ])
}

/** Not numbered, since a number in a reply names a question. */
function memoryItem({ id, text, evidence, due }: Memory, language: Language): string {
  const source = evidence ? WORDS.fromNote[language] + evidence.date : WORDS.fromYou[language]
  return `- [${id}] ${oneLine(text)}\n  - ${source}${due ? WORDS.due[language] + due : ''}`
}

function tally(decisions: Decision[], language: Language): string {
  const feedback = new Set(decisions.flatMap(({ feedback_ids }) => feedback_ids)).size
  const changes = decisions.flatMap(({ rule_changes }) => rule_changes).length
  if (language === 'zh') return `${feedback} 条反馈，${decisions.length} 项决定，${changes} 处规则改动。`
  return `${counted(feedback, 'piece')} of feedback led to ${counted(decisions.length, 'decision')} and ${counted(changes, 'rule change')}.`
}

/** A mail says for itself how to answer. */
export function outreachText(message: Message, language: Language, channel: 'note' | 'email'): string {
  const { scanFailed, open, closed, summaries, decisions, memories, overrides } = message
  const reports = decisions.length > 0
  return [
    scanFailed ? WORDS.scanFailed[language] : open.length === 0 && WORDS.quiet[language],
    open.length > 0 && channel === 'note' && WORDS.howToAnswer[language],
    ...open.map((question, index) => questionItem(question, index, language)),
    ...closed.map(
      ({ id, status, uncertainty }) =>
        `${WORDS[status === 'skipped' ? 'skipped' : 'answered'][language]}${oneLine(uncertainty)} (${id})`,
    ),
    reports && `### ${WORDS.report[language]}`,
    // A quotation here is always the person's.
    ...summaries.map((summary) => summary.trim().replace(/^([\s\d.)*+-]*)>/gm, '$1\\>')),
    reports && summaries.length === 0 && tally(decisions, language),
    ...decisions.map((decision, index) => decisionItem(decision, index, language)),
    reports && WORDS.object[language],
    overrides.length > 0 && `### ${WORDS.overrides[language]}`,
    overrides.map((override) => `- ${describeOverride(override, language)}`).join('\n'),
    memories.length > 0 && `### ${WORDS.memories[language]}`,
    memories.map((memory) => memoryItem(memory, language)).join('\n'),
    memories.length > 0 && WORDS.forget[language],
  ]
    .filter(Boolean)
    .join('\n\n')
}
