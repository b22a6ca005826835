/** A flag leaves by no mail, Notion page or shared page. The gate asks here what would give one away. */
import { wordsTest } from '../../document/public-note.ts'
import type { Journal } from '../../journal/journal.ts'
import { LANGUAGES } from '../../journal/settings.ts'
import { careLog } from './flags.ts'
import { speaksOfHarm } from './phrases.ts'
import { careText, helpFor } from './text.ts'

const NAMES_IT =
  /\bcare[ -]flag|\betrace care\b|\bCARE-\d|\bhelp ?line|\bcrisis line|\bhotline|findahelpline|援助热线|求助热线/i

/** Tells whether a text of the agent's retells a flag, its quote or the care text. Undefined if nothing was ever flagged. */
export function flagTest(whole: Journal): ((text: string) => boolean) | undefined {
  if (whole.months(careLog).length === 0) return undefined
  const quotes = [...whole.scan(careLog)].flatMap(({ quote }) => quote ?? [])
  const repeats = wordsTest([...quotes, ...LANGUAGES.map((language) => careText(whole.settings, language))], '')
  const { help_line } = helpFor(whole.settings)
  const hasNumber = (text: string) => !!help_line && new RegExp(`\\b${help_line}\\b`).test(text)
  // A word or two, such as a mood's, may be in the care text by chance.
  const isSentence = (text: string) => /\S+\s+\S+\s+\S|[\u4e00-\u9fff]{6}/.test(text)
  return (text) => NAMES_IT.test(text) || hasNumber(text) || speaksOfHarm(text) || (isSentence(text) && repeats(text))
}
