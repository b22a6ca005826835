/** The numbers that a piece of feedback gives. */

/** Ids, dates, times and names such as B1 hold digits, and give no value. */
const NO_VALUE =
  /\b[A-Z]+-\d{8}[\w-]*|\d{4}-\d\d-\d\d|\d{1,2}:\d\d|\b[A-Z]\d\b|\d+(?:st|nd|rd|th)\b|\d+\s*[月日号]|^\s*\d+[.)]\s/gm
const ENGLISH = 'zero one two three four five six seven eight nine ten'.split(' ')
const CHINESE = [...'零一二三四五六七八九十']
const SPELT = new RegExp(
  `\\b(${ENGLISH.join('|')})\\b( and a half| point five)?|([${CHINESE.join('')}])(点五|分半)?`,
  'g',
)

/** Words such as "one" are mostly no rating, so they count only `inWords`, to confirm a value that is known. */
export function numbersIn(given: string, inWords = false): number[] {
  const text = given.normalize('NFKC').replace(NO_VALUE, ' ')
  const digits = (text.match(/\d+(?:\.\d+|,\d(?![\d,]))?/g) ?? []).map((number) => Number(number.replace(',', '.')))
  const words = Array.from(
    inWords ? text.toLowerCase().matchAll(SPELT) : [],
    ([, english, half, chinese = '', ban]) => {
      return (english ? ENGLISH.indexOf(english) : CHINESE.indexOf(chinese)) + (half || ban ? 0.5 : 0)
    },
  )
  return [...new Set([...digits, ...words])]
}
