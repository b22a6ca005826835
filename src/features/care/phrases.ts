/** Whether a text plainly speaks of suicide or self-harm. A list of phrases misses much, and is no assessment. */
import { CHINESE, DENIED as DENIED_IN_CHINESE, simplified } from './chinese.ts'
import { DENIED, ENGLISH, respelled } from './english.ts'
import { ENGLISH_ACTS } from './english-acts.ts'
import type { Phrase } from './phrase.ts'

const IDEOGRAPH = /[\u4e00-\u9fff]/
/** How far around a phrase its sentence is read, so that one long line costs no more than many short ones. */
const REACH = 80

/** Without case, apostrophes, emphasis, tags and emoji. What parts two clauses becomes a comma. */
function sentencesOf(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’‘`´ʼ\u200b-\u200d\u00ad]|(?<![a-z])\*+|\*+(?![a-z])/g, '')
    .replace(/#private\b/g, ',')
    .replace(/[^\S\n]+/g, ' ')
  // A line that was wrapped goes on in the next one, and a line without a full stop may end a sentence.
  const readings = plain.includes('\n') ? [plain, plain.replace(/(?<!\n) ?\n ?(?![\n\-+#>])/g, ' ')] : [plain]
  return readings.flatMap((reading) =>
    simplified(respelled(reading))
      .split(/[.!?。…\n]+/)
      .map((sentence) =>
        sentence
          .replace(/[,;:、()—–]| - |\b(?:but|lol|lmao|tbh|rn)\b/g, ',')
          .replace(/[^a-z0-9,\u00c0-\u024f\u4e00-\u9fff]+/g, ' ')
          .replace(/(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])| ,/g, ',')
          .replace(/^[\d, ]+|[, ]+$/g, ''),
      ),
  )
}

function holds(sentence: string, { says, within, unless }: Phrase, denied: RegExp): boolean {
  if (!says.test(sentence)) return false
  return [...sentence.matchAll(new RegExp(says, 'g'))].some(({ 0: words, index }) => {
    const from = Math.max(0, index - REACH)
    const starts = [index, index + Math.max(0, within ? words.search(within) : 0)]
    if (starts.some((start) => denied.test(sentence.slice(from, start)))) return false
    return !unless?.test(sentence.slice(from, index + words.length + REACH))
  })
}

/** Every English phrase has one of these, so that most lines compile no pattern. */
const ENGLISH_CUE = new RegExp(
  [
    'sel(?:f|ves)|suicid|\\bdied?\\b|dying|dead\\b|death|kms|\\bs[hi]\\b|born|exist|aliv|living|to live|(?:my|own) life',
    '\\bend\\w* (?:it|everything|things)|w[ao]ke up|survived|go(?:ing)? on|carrying on|anymore|be(?:ing)? (?:here|around)',
    'without me|(?:better(?: off)?|happier) (?:if|when|with)|\\b(?:im|was|were) gone|disappear|pain to|\\bcut|blow my',
    'my (?:wrist|throat|arm|thigh|leg|skin)|overdos|\\bod(?:ing)?\\b|pills|tablets|meds|medication|painkillers|paracetamol|tylenol',
    'life|\\blive\\b|be gone|forever|breathing|kill me|noose|my (?:neck|mouth|head|temple|brain)|crash|platform|tracks|in them|around|lethal',
    'jump|in front of|under (?:a|the)|driv\\w+ (?:my car|off|into)',
  ].join('|'),
)

export const speaksOfHarm = (text: string): boolean =>
  sentencesOf(text).some(
    (sentence) =>
      (ENGLISH_CUE.test(sentence) && [...ENGLISH, ...ENGLISH_ACTS].some((phrase) => holds(sentence, phrase, DENIED))) ||
      (IDEOGRAPH.test(sentence) && CHINESE.some((phrase) => holds(sentence, phrase, DENIED_IN_CHINESE))),
  )
