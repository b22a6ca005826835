/** `pad log` with nothing on the line: a few questions, each under its anchors. */

import { numbersOf, WORD_LIMIT } from '../features/mood/emotions.ts'
import { readRating } from '../features/ratings/rating-cells.ts'
import type { Axis, PadPreset } from '../journal/preset.ts'
import type { Language } from '../journal/settings.ts'
import type { Terminal } from '../terminal/terminal.ts'
import { harmless } from '../terminal/text.ts'

const LEVEL_HELP = 'Type a number from 0 to 5, such as 3 or 3.5. Ctrl-C cancels.'

async function askUntil(terminal: Terminal, question: string, isFine: (answer: string) => boolean, help: string) {
  for (;;) {
    const answer = (await terminal.ask(question)).trim()
    if (isFine(answer)) return answer
    terminal.say(...terminal.ui.warning(help))
  }
}

export async function askMood(terminal: Terminal, preset: PadPreset, language: Language, given?: string) {
  const { ui } = terminal
  const isLevel = (answer: string) => readRating(answer, 5) !== undefined
  const askAxis = (axis: Axis, question: string, isOtherAnswer: (answer: string) => boolean) => {
    const { label, levels } = preset.axes[axis]
    const anchors = Object.entries(levels).map(
      ([level, text]) => `  ${ui.series(axis, level)}  ${harmless(text[language])}`,
    )
    terminal.say('', ui.bold(harmless(label[language])), ...anchors)
    return askUntil(terminal, question, (answer) => isLevel(answer) || isOtherAnswer(answer), LEVEL_HELP)
  }

  const isShort = (answer: string) => answer.length <= WORD_LIMIT
  const isWord = (answer: string) => /^\p{L}/u.test(answer) && isShort(answer)
  let first = await askAxis('P', '0-5, or a word:', isWord)
  let word: string | undefined
  if (!isLevel(first) && !numbersOf(first, preset)) {
    word = first
    first = await askUntil(terminal, 'And as a number, 0-5:', isLevel, LEVEL_HELP)
  }
  const answers = [first]
  if (isLevel(first)) {
    const arousal = await askAxis('A', '0-5, or Enter for pleasure alone:', (answer) => answer === '')
    if (arousal) answers.push(arousal, await askAxis('D', '0-5:', () => false))
    terminal.say('')
    word ??= await askUntil(terminal, 'A word for it (Enter for none):', isShort, 'A word or two; the note comes next.')
  }
  const note = given ?? (await terminal.ask('A note (Enter for none):')).trim()
  const mood = answers.map((answer) => readRating(answer, 5) ?? answer).join(' ')
  return { mood, ...(word && { word }), ...(note && { note }) }
}
