/** Numbers as people around the world type them. */

const isDigit = (code: number) => /\p{Nd}/u.test(String.fromCharCode(code))

/** Every script keeps its digits in a row from zero. */
function asciiDigit(character: string): string {
  const code = character.charCodeAt(0)
  let zero = code
  while (isDigit(zero)) zero -= 1
  return zero === code ? character : String((code - zero - 1) % 10)
}

const SIGNS: Record<string, string> = {
  '−': '-',
  '٫': '.',
  '．': '.',
  '٬': "'",
  '’': "'",
  '：': ':',
  '／': '/',
  '％': '%',
}

/** The same text, character for character, with ASCII digits, separators and spaces. */
export const withPlainDigits = (text: string): string =>
  text.replace(/[^ -~]/g, (character) => SIGNS[character] ?? (/\s/.test(character) ? ' ' : asciiDigit(character)))

export interface Numeral {
  /** What it may be, the likelier first. */
  values: number[]
  /** Whether nothing speaks for the first: `10.000` is ten in London and ten thousand in Berlin. */
  open?: boolean
  length: number
}

const FRACTIONS: Record<string, number> = { '¼': 0.25, '½': 0.5, '¾': 0.75, '1/4': 0.25, '1/2': 0.5, '3/4': 0.75 }
const WITH_FRACTION = /^(\d{0,6}) ?([¼½¾])|^(\d{1,6}) (1\/[24]|3\/4)(?![\d/])/
/** Groups of three, or of two before the last as in India, and then decimals after another mark. */
const GROUPED = /^([1-9]\d{0,2}([,.' ])(?:\d{3}\2|\d\d,){0,4}\d{3})(?!\d)(?:(?!\2)[.,](\d{1,9}))?/
const PLAIN = /^(?:\d{1,15}(?:[.,]\d{1,15})?|\.\d{1,9})/

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  )
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
const SPELLED = new RegExp(
  `^(?:(${TENS.join('|')})(?:[- ](${SMALL.slice(1, 10).join('|')}))?|(${SMALL.join('|')})|(half an?)|an?(?= hour))(?= )`,
  'i',
)

/** English words up to ninety-nine, `half an` and the `an` of `an hour`. */
export function readSpelled(text: string): Numeral | undefined {
  const [all, tens, ones, small, half] = SPELLED.exec(text.toLowerCase()) ?? []
  if (all === undefined) return undefined
  const whole = tens ? 10 * (TENS.indexOf(tens) + 2) + SMALL.indexOf(ones ?? 'zero') : SMALL.indexOf(small ?? 'one')
  return { values: [half ? 0.5 : whole], length: all.length }
}

const decimal = (text: string) => Number(text.replace(',', '.'))

function unsigned(text: string): Numeral | undefined {
  const mixed = WITH_FRACTION.exec(text)
  if (mixed) {
    const value = Number(mixed[1] ?? mixed[3]) + (FRACTIONS[mixed[2] ?? mixed[4] ?? ''] ?? 0)
    return { values: [value], length: mixed[0].length }
  }
  const [all, whole = '', mark = '', decimals] = GROUPED.exec(text) ?? []
  if (all === undefined) {
    const plain = PLAIN.exec(text)?.[0]
    return plain === undefined ? undefined : { values: [decimal(plain)], length: plain.length }
  }
  const [value, length] = [Number(`${whole.replace(/\D/g, '')}.${decimals ?? 0}`), all.length]
  const groups = whole.split(mark)
  if (decimals || groups.length > 2 || mark === "'") return { values: [value], length }
  if (mark === '.') return { values: [decimal(whole), value], open: true, length }
  if (mark === ',') return { values: [value, decimal(whole)], length }
  // In `#coffee:2 100 push-ups`, the sentence has gone on.
  const goesOn = /^ [1-9]\d\d [a-z]/i.test(text.slice(whole.indexOf(' ')))
  return { values: goesOn ? [value, Number(groups[0])] : [value], length }
}

/** The number that a text of plain digits starts with. */
export function readNumeral(text: string): Numeral | undefined {
  const sign = /^[-+]/.exec(text)?.[0] ?? ''
  const numeral = unsigned(text.slice(sign.length))
  if (!numeral) return undefined
  const values = numeral.values.map((value) => (sign === '-' ? 0 - value : value))
  return { ...numeral, values, length: numeral.length + sign.length }
}
