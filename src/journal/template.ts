/** The text of a new note. */
import { posix } from 'node:path'
import type { Day } from '../core/days.ts'
import { BLOCK_ORDER } from '../document/edit.ts'
import { HEADINGS } from '../document/headings.ts'
import { type BlockKey, inert, markerOf } from '../document/note.ts'
import { filledTemplate, templateIn, withoutDefault } from '../document/own-template.ts'
import { markdownTable } from '../document/table.ts'
import type { Journal } from './journal.ts'
import { AXES, G_CODES, type Preset } from './preset.ts'
import type { Label, Language } from './settings.ts'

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

export function ownTemplate(folder: Journal): string | undefined {
  const { template_file, template_block } = folder.settings
  return template_file && templateIn(folder.readFile(template_file), template_block)
}

/** What a new note of the person's starts as. */
export function newNote(folder: Journal, day: Day): string {
  const { template_file, mood_field, note_locale: locale, sidecar, note_template, language } = folder.settings
  const own = ownTemplate(folder)
  const title = posix.parse(folder.notePath(day)).name
  // A mood that the template presets would pose as the person's.
  if (own !== undefined)
    return filledTemplate(withoutDefault(own, mood_field).text, { day, time: folder.clock.time, title, locale })
  if (template_file) folder.warn(`template_file: ${template_file} is not there, so the new note was made without it`)
  if (sidecar) return ''
  return note_template === 'form' ? noteTemplate(day, folder.preset, language) : `# ${day}\n\n`
}
