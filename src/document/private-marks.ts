/** The ways of saying "private": on a paragraph, and for a whole note. In doubt, it is said. */
import { type Properties, propertiesOf, splitFrontMatter } from './front-matter.ts'

const MARKS = [
  // Prettier spells emphasis `_#private_`.
  /[#＃](?:[\w\u00c0-\u1fff\u3040-\ud7af-]{1,40}\/){0,4}private(?![a-z0-9-]|_+[a-z0-9])/,
  /(?:[#＃]\\?)?\[\\?\[ ?(?:tags\/)?private(?:[/|#][^\]\n]{0,80})? ?\\?\]\\?\]/,
  /\[private\]\(private\.md\)|#\+BEGIN_PRIVATE/, // that link in plain Markdown, and Logseq's block
  /(?<![\w.])[@＠]private(?![\w-]|\.\w)/, // jrnl
  /\[!private(?:\|[^\]\n]{0,40})?\]/, // a callout
  /(?<![\w-])private\**::\s*(?:true|yes|on|1)\b/, // Logseq and Dataview
  // A formatter that wraps prose breaks this line, or joins the next property to it.
  /\btags?::(?:(?:[^\n]|(?<=[:,])\n){0,200}[\s,，、])?private(?=[ \t]*(?:[,，、/\])]|$)| [\w-]+::)/,
  /^# private[ \t]*$/,
]
export const PRIVATE_MARK = new RegExp(MARKS.map(({ source }) => source).join('|'), 'im')
export const withoutPrivateMarks = (text: string): string => text.replace(new RegExp(PRIVATE_MARK, 'gim'), '')
/** markdownlint takes a tag that starts a line for a heading, and puts a space into it. */
export const SPLIT_TAG = /^# private(?![\w-])/m
const NOT_A_TAG = /\bhttps?:\/\/(?:(?!\)#)[!-~])+|`[#@]private`/gi

/** Whether a text marks itself, or a part of itself, private. */
export const hasPrivateTag = (text: string): boolean =>
  /private/i.test(text) && (SPLIT_TAG.test(text) || PRIVATE_MARK.test(text.replace(NOT_A_TAG, ' ')))

const WORD = /(?<![\w-])private(?![\w-])/i
const NO = /^(?:false|no?|off|0|null|)$/i
const LABELS = /^(?:tags?|keywords|categor(?:y|ies)|labels?|visibility|privacy|access)$/i

function holdsPrivate(value: unknown): boolean {
  if (typeof value === 'string') return hasPrivateTag(value)
  return Object.entries(typeof value === 'object' ? (value ?? {}) : {}).some(
    ([key, inner]) =>
      (/^private$/i.test(key.trim()) && !NO.test(String(inner).trim())) ||
      (LABELS.test(key.trim()) && WORD.test(JSON.stringify(inner))) ||
      holdsPrivate(inner),
  )
}

const saysPrivate = ({ values }: Properties) => holdsPrivate(values)

/** Also as TOML has it, or with a Chinese colon or no space. */
const KEY_LINE = /^[ \t]*["']?private["']?[ \t]*[:：=][ \t]*["']?(?:true|yes|on|1)\b/im
/** A formatter takes a key above a `---` that closes no front matter for a heading. */
const KEY_HEADING = /^#{2,6}[ \t]+(["']?(?:private|tags?)["']?[ \t]*:.*)/gim
const RULE = /^[ \t]*(?:-{3,}|\+{3}|\*{3,}|\* \* \*|_{3,}|—-?)[ \t]*$/m
const STARTS_WITH_KEY = /^\s*["']?[\w -]{1,40}["']?[ \t]*[:=]/
/** Logseq's properties of a page: its first lines. */
const PAGE_PROPERTIES = /^\s*(?:[\w-]+::.*(?:\n|$))+/
/** They may also fill its first bullet. A `#private` in one of those tags only the bullet. */
const IN_FIRST_BULLET = /^\s*- [\w-]+::.*(?:\n[ \t]+[\w-]+::.*)*/

/** Below a blank line or a title, or never closed, it is no front matter, but what the person meant is as plain. */
function meantAsFrontMatter(text: string): boolean {
  const [above = '', below = ''] = text.split(RULE, 2)
  if (KEY_LINE.test(below)) return true
  if (!STARTS_WITH_KEY.test(below) || !WORD.test(below)) return false
  const properties = propertiesOf(below.replace(/\\(?=[[\]])/g, ''))
  const opening = below.trimStart().split('\n\n', 1)[0] ?? ''
  return saysPrivate(properties) || (above.trim() === '' && WORD.test(opening) && propertiesOf(opening).broken)
}

/** Whether the properties at the top of a text with LF line ends make all of it private. */
export function hasPrivateProperties(text: string): boolean {
  const { yaml, body } = splitFrontMatter(text)
  // YAML can spell a letter by its code.
  if (/private|\\[xu]/i.test(yaml)) {
    const properties = propertiesOf(yaml)
    // To YAML, `tags: #private` is a comment.
    if (saysPrivate(properties) || (properties.broken && /private/i.test(yaml))) return true
    if (PRIVATE_MARK.test(yaml.replace(NOT_A_TAG, ' '))) return true
  }
  if (!/private/i.test(text)) return false
  return (
    [...text.matchAll(KEY_HEADING)].some(
      ([, line = '']) => KEY_LINE.test(line) || (/^\W?tag/i.test(line) && WORD.test(line)),
    ) ||
    hasPrivateTag(PAGE_PROPERTIES.exec(body)?.[0] ?? '') ||
    hasPrivateTag(
      IN_FIRST_BULLET.exec(body)?.[0]
        .match(/\b(?:private|tags?)::.*/gi)
        ?.join('\n') ?? '',
    ) ||
    meantAsFrontMatter(body)
  )
}
