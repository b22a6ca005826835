/** Measuring and laying out text by terminal columns, where a Chinese character or an emoji takes two. */
import stringWidth from 'string-width'
import wrapAnsi from 'wrap-ansi'

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** A text that cannot drive a terminal: control characters become `^[` and the like, tabs become spaces. */
export const harmless = (text: string): string =>
  text
    .replace(/\r\n/g, '\n')
    .replaceAll('\t', '    ')
    .replace(CONTROLS, (control) => (control < ' ' ? `^${String.fromCharCode(control.charCodeAt(0) + 64)}` : '\ufffd'))

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOUR = /\x1b\[[\d;]*m/g
/** Latin text and our own glyphs, all one column wide. For these the width libraries, which load slowly, stay unloaded. */
const NARROW = /^[ -~\u00a1-\u00ac\u00ae-\u017f–—‘’“”•…←↑→↓−≥≤─-╿▀-▟■□▲▼◆◇○●◐✓✗›]*$/

/** Everyday Chinese, all two columns wide. */
const WIDE = /[\u4e00-\u9fff，。、；：？！（）《》「」【】]/g

export function widthOf(text: string): number {
  const plain = text.replace(COLOUR, '').replace(WIDE, '  ')
  return NARROW.test(plain) ? plain.length : stringWidth(plain)
}

export const padEnd = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)))
export const padStart = (text: string, width: number): string => ' '.repeat(Math.max(0, width - widthOf(text))) + text

const HAN = '\u3041-\u30ff\u3400-\u9fff'
const [OPENING, CLOSING] = ['（《「『【“‘', '，。、；：？！）》」』】”’…,.;:?!)']
/** A line may break after spaces, and beside a Chinese character, but never on the wrong side of a punctuation mark. */
const BREAK = new RegExp(`(?<= )(?! )|(?<=[${HAN}，。、；：？！])(?![ ${CLOSING}])|(?<![${OPENING}])(?=[${HAN}])`)

const breakInsideWord = (line: string, width: number) =>
  widthOf(line) <= width ? [line] : wrapAnsi(line, Math.max(2, width), { hard: true }).split('\n')

/** Not left to wrap-ansi, which would take a Chinese sentence for one word. */
function breakLine(line: string, width: number): string[] {
  const rows: string[] = []
  let [row, used] = ['', 0]
  for (const piece of line.split(BREAK)) {
    if (used > 0 && used + widthOf(piece.trimEnd()) > width) {
      // The latest colour codes are repeated, so that a style runs on past whatever precedes the next row.
      const codes = row.match(COLOUR)?.slice(-4).join('') ?? ''
      rows.push(row.trimEnd() + (codes && '\x1b[0m'))
      row = codes
      used = 0
    }
    row += piece
    used += widthOf(piece)
  }
  return [...rows, row].flatMap((filled) => breakInsideWord(filled.trimEnd(), width))
}

/** Breaks inside a word only if it is wider than a line. */
export const wrap = (text: string, width: number): string[] =>
  text.split('\n').flatMap((line) => (widthOf(line) <= width ? line : breakLine(line, width)))

export const joinLines = (text: string): string => text.replace(/\s+/g, (gap) => (gap.includes('\n') ? ' ' : gap))

/** One line, cut to fit with an ellipsis. */
export function truncate(text: string, width: number): string {
  const line = joinLines(text)
  if (widthOf(line) <= width) return line
  if (NARROW.test(line)) return `${line.slice(0, Math.max(2, width - 1))}…`
  const [first] = wrapAnsi(line.slice(0, 40 * width), Math.max(2, width - 1), {
    hard: true,
    wordWrap: false,
    trim: false,
  }).split('\n')
  return `${first}…`
}
