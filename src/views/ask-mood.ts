/** What a terminal asks about a mood. */

import { hasPrivateTag } from '../document/private-marks.ts'
import { speaksOfHarm } from '../features/care/phrases.ts'
import { WORD_LIMIT } from '../features/mood/emotions.ts'
import { levelsOfWord, wordKey } from '../features/mood/own-words.ts'
import { closestWord, type MoodTerms, moodProblem, partsOfMood } from '../features/mood/typed-mood.ts'
import { readRating } from '../features/ratings/rating-cells.ts'
import { rangeOf } from '../journal/mood-scale.ts'
import type { Axis } from '../journal/preset.ts'
import type { Context } from '../services/context.ts'
import type { Terminal } from '../terminal/terminal.ts'
import { harmless } from '../terminal/text.ts'

const LEVEL_HELP = 'Type a number from 0 to 5, such as 3 or 3.5. Ctrl-C cancels.'

export async function askUntil(
  terminal: Terminal,
  question: string,
  isFine: (answer: string) => boolean,
  help: string,
) {
  for (;;) {
    const answer = (await terminal.ask(question)).trim()
    if (isFine(answer)) return answer
    terminal.say(...terminal.ui.warning(help))
  }
}

const moodTerms = (context: Context): MoodTerms => ({
  settings: context.settings,
  preset: context.read((folder) => folder.preset),
})

const levelIn = (answer: string, { settings }: MoodTerms) => readRating(answer, 5, rangeOf(settings.mood_scale ?? ''))

/** A sentence or a private word is not for a settings file. */
const canBeKept = (word: string) =>
  !hasPrivateTag(word) && !speaksOfHarm(word) && /^[^\s#@]+( [^\s#@]+){0,2}$/.test(word)

/** The mood as typed, with a number ahead of it if it is only a word that etrace does not know. That is asked once. */
export async function withLearntWord(terminal: Terminal, context: Context, mood: string): Promise<string> {
  const { numbers, word } = partsOfMood(mood)
  if (numbers.length > 0 || !wordKey(word) || word.length > WORD_LIMIT) return mood
  const terms = moodTerms(context)
  const isKnown = (text: string) => levelsOfWord(text, terms.preset.pad, terms.settings) !== undefined
  if (isKnown(word)) return mood
  const [{ ui }, guess] = [terminal, closestWord(word, terms)]
  const other = guess ? ` If you meant "${guess}", type that.` : ''
  terminal.say(...ui.text(harmless(`Which number goes with "${word}", from 0 to 5? 3 is neutral.${other}`)))
  const answer = await askUntil(
    terminal,
    '0-5:',
    (text) => levelIn(text, terms) !== undefined || isKnown(text),
    LEVEL_HELP,
  )
  const level = levelIn(answer, terms)
  if (level === undefined) return answer
  if (canBeKept(word) && !context.dryRun) {
    const { saveSetting } = await import('../services/change-setting.ts')
    saveSetting(context, { key: `mood_words.${wordKey(word)}`, value: String(level) })
    terminal.say(...ui.remark(harmless(`From now on "${word}" is ${level}. It is under [mood_words] in trace.toml.`)))
  }
  return `${answer} ${word}`
}

/** `pad log` with nothing on the line: a few questions, each under its anchors. */
export async function askMood(terminal: Terminal, context: Context, given?: string) {
  const [{ ui }, terms] = [terminal, moodTerms(context)]
  const [preset, { language }] = [terms.preset.pad, terms.settings]
  const isLevel = (answer: string) => levelIn(answer, terms) !== undefined
  const askAxis = (axis: Axis, question: string, isOtherAnswer: (answer: string) => boolean) => {
    const { label, levels } = preset.axes[axis]
    const anchors = Object.entries(levels).map(
      ([level, text]) => `  ${ui.series(axis, level)}  ${harmless(text[language])}`,
    )
    terminal.say('', ui.bold(harmless(label[language])), ...anchors)
    return askUntil(terminal, question, (answer) => isLevel(answer) || isOtherAnswer(answer), LEVEL_HELP)
  }

  const isShort = (answer: string) => answer.length <= WORD_LIMIT
  const isWord = (answer: string) => /^[\p{L}\p{ExtPict}]/u.test(answer) && isShort(answer)
  const first = await withLearntWord(terminal, context, await askAxis('P', '0-5, or a word:', isWord))
  let word: string | undefined
  const answers = [first]
  if (isLevel(first)) {
    const arousal = await askAxis('A', '0-5, or Enter for pleasure alone:', (answer) => answer === '')
    if (arousal) answers.push(arousal, await askAxis('D', '0-5:', () => false))
    terminal.say('')
    word = await askUntil(terminal, 'A word for it (Enter for none):', isShort, 'A word or two; the note comes next.')
  }
  const note = given ?? (await terminal.ask('A note (Enter for none):')).trim()
  return { mood: answers.join(' '), ...(word && { word }), ...(note && { note }) }
}

/** One question for a mood in any form that `pad log` takes. Undefined if it is skipped. */
export async function askForMood(
  terminal: Terminal,
  context: Context,
  question: string,
  respell = (typed: string) => typed,
) {
  const terms = moodTerms(context)
  for (;;) {
    const typed = (await terminal.ask(question)).trim()
    if (typed === '') return undefined
    const mood = await withLearntWord(terminal, context, respell(typed))
    if (!moodProblem(mood, terms)) return mood
    terminal.say(...terminal.ui.warning('Type a number on the scale, a word or a face, or Enter to skip.'))
  }
}
