/** The text of a new note. */
import { posix } from 'node:path'
import type { Day } from '../core/days.ts'
import { dayFormatter } from '../core/moment.ts'
import { BLOCK_ORDER } from '../document/edit.ts'
import { HEADINGS } from '../document/headings.ts'
import { type BlockKey, inert, markerOf } from '../document/note.ts'
import { markdownTable } from '../document/table.ts'
import { TEMPLATER } from '../document/unwritten.ts'
import type { Journal } from './journal.ts'
import { AXES, G_CODES, type Preset } from './preset.ts'
import type { Label, Language } from './settings.ts'

const PLACEHOLDER = /\{\{\s*(title|date|time)\s*(?::([^{}]*))?\}\}/gi

const HINTS: Partial<Record<BlockKey, Label>> = {
  'user:journal': { en: 'Your words go here, and stay as you wrote them.', zh: '写在这里。你的文字会原样保留。' },
  'user:feedback': {
    en: 'Tell the agent what to do differently, one paragraph a point. To answer a question, begin with its [Q-…] id.',
    zh: '告诉 AI 该怎么改，一段写一件事。回答问题时，用它的 [Q-…] 编号开头。',
  },
  'user:pad-self': {
    en: 'From 0 to 5, where 3 is neutral. P alone is enough. For an exact time, put HH:MM in place of Other.',
    zh: '0 到 5 分，3 为中性，只填 P 也可以。要记具体时间，把“其他”改成 HH:MM。',
  },
  'user:g-self': {
    en: 'From 0 to 10. A blank means unknown, not zero.',
    zh: '0 到 10 分。留空表示不知道，而不是零分。',
  },
}

const TABLE_WORDS = {
  en: {
    slot: 'Slot',
    word: 'Word',
    note: 'Note',
    item: 'Item',
    score: 'Score 0-10',
    rows: 'Morning Noon Afternoon Other',
  },
  zh: { slot: '时段', word: '词', note: '备注', item: '项目', score: '分数 0-10', rows: '上午 中午 下午 其他' },
}

function emptyTable(header: string[], rowNames: string[]): string {
  return inert(
    markdownTable(
      header,
      rowNames.map((name) => [name, ...header.slice(1).map(() => '')]),
    ),
  )
}

function formOf(keys: readonly BlockKey[], preset: Preset, language: Language): string {
  const words = TABLE_WORDS[language]
  const axes = AXES.map((axis) => preset.pad.axes[axis].label[language])
  const items = G_CODES.map((code) => `${code} ${preset.g.items[code].label[language]}`)
  const tables: Partial<Record<BlockKey, string>> = {
    'user:pad-self': emptyTable([words.slot, ...axes, words.word, words.note], words.rows.split(' ')),
    'user:g-self': emptyTable([words.item, words.score, words.note], items),
  }
  const blocks = keys.flatMap((key) => {
    const hint = HINTS[key] && `<!-- hint: ${HINTS[key][language]} -->`
    return [`${markerOf(key)}\n## ${HEADINGS[key][language]}`, tables[key], hint]
  })
  return `${blocks.filter(Boolean).join('\n\n')}\n\n`
}

/** The form: a title, and every block. */
export const noteTemplate = (day: Day, preset: Preset, language: Language): string =>
  `# ${day}\n\n${formOf(BLOCK_ORDER, preset, language)}`

/** It has no title, which would end the section that a private title opens in the person's note. */
export function sidecarTemplate({ preset, settings }: Journal): string {
  const tables = settings.note_template === 'form' ? (['user:pad-self', 'user:g-self'] as const) : []
  return formOf(['user:feedback', ...tables], preset, settings.language)
}

/** Obsidian's core placeholders are filled. Templater's code is neither run nor copied. */
function fromOwnTemplate(folder: Journal, day: Day, template: string): string {
  const title = posix.parse(folder.notePath(day)).name
  const filled = template.replace(TEMPLATER, '').replace(PLACEHOLDER, (_, name: string, format?: string) => {
    const usual = name.toLowerCase() === 'date' ? 'YYYY-MM-DD' : 'HH:mm'
    if (name.toLowerCase() === 'title') return title
    return dayFormatter(format?.trim() || usual, folder.settings.note_locale)(day, folder.clock.time)
  })
  // Code that is never closed runs to the end. Taking code away may leave empty lines above the front matter.
  return filled.replace(/<%[\s\S]*/, '').replace(/^\s+(?=---)/, '')
}

/** What a new note of the person's starts as. */
export function newNote(folder: Journal, day: Day): string {
  const { template_file, sidecar, note_template, language } = folder.settings
  const own = template_file && folder.readFile(template_file)
  if (own) return fromOwnTemplate(folder, day, new TextDecoder().decode(own))
  if (template_file) folder.warn(`template_file: ${template_file} is not there, so the new note was made without it`)
  if (sidecar) return ''
  return note_template === 'form' ? noteTemplate(day, folder.preset, language) : `# ${day}\n\n`
}
