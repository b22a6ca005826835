/** The Markdown export: the person's words, day after day, and nothing that etrace or an agent wrote. */
import { posix } from 'node:path'
import { type Day, WEEKDAY_NAMES, weekday } from '../../core/days.ts'
import { HEADINGS } from '../../document/headings.ts'
import type { Note } from '../../document/note.ts'
import { isPrivateNote } from '../../document/private.ts'
import { personsPassages } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Language } from '../../journal/settings.ts'
import { ADDED_ON } from '../imports/known.ts'
import { asPrivate, standingAlone } from '../imports/own-words.ts'
import { writingDays, writingOf } from '../ratings/writing.ts'
import type { Contents, Range } from './archive.ts'

const BOOK_TITLES = { en: '# Journal', zh: '# 日记' }

const ADDED_LINE = new RegExp(`${ADDED_ON.source}\\n{0,2}`, 'gm')

const percentCode = (mark: string) => `%${mark.charCodeAt(0).toString(16)}`

const weekdayName = (day: Day, language: Language) =>
  language === 'zh' ? `星期${'一二三四五六日'[weekday(day)]}` : WEEKDAY_NAMES[weekday(day)]

/** What they said to the agent comes last, under its heading, so that it does not read as part of the day. */
function wordsOf(note: Note, language: Language): string[] {
  const passages = personsPassages(note)
  const texts = (feedback: boolean) =>
    passages
      .filter(({ block }) => (block === 'user:feedback') === feedback)
      .map((passage) => standingAlone(note, passage).replace(ADDED_LINE, '').trimEnd())
      .filter(Boolean)
  const feedback = texts(true)
  const words = [
    ...texts(false),
    ...(feedback.length > 0 ? [`### ${HEADINGS['user:feedback'][language]}`, ...feedback] : []),
  ]
  // The book has no front matter, so a private note says so in its text.
  return words.length > 0 && isPrivateNote(note) ? [asPrivate(words.join('\n\n'))] : words
}

/** `toRoot` is the way from the book's own folder to the journal's, for the links to attachments. */
export function* bookText(folder: Journal, { from, to }: Range, toRoot: string, contents: Contents): Generator<string> {
  const { language } = folder.settings
  const attachments = posix.join(toRoot, 'attachments/').replace(/[ ()<>%#?]/g, percentCode)
  yield `${BOOK_TITLES[language]}\n`
  for (const day of writingDays(folder, from, to)) {
    const note = writingOf(folder, day)
    const words = note ? wordsOf(note, language) : []
    if (words.length === 0) continue
    contents.written.add(day)
    const text = words.join('\n\n').replace(/(?<=\]\()(?:\.\.\/){0,12}attachments\//g, () => attachments)
    yield `\n## ${day}, ${weekdayName(day, language)}\n\n${text}\n`
  }
}
