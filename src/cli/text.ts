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

export function widthOf(text: string): number {
  const plain = text.replace(COLOUR, '')
  return NARROW.test(plain) ? plain.length : stringWidth(plain)
}

export const padEnd = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)))
export const padStart = (text: string, width: number): string => ' '.repeat(Math.max(0, width - widthOf(text))) + text

/** Breaks at spaces, and inside a word only if it is wider than a line. */
export const wrap = (text: string, width: number): string[] =>
  text
    .split('\n')
    .flatMap((line) => (widthOf(line) <= width ? line : wrapAnsi(line, Math.max(2, width), { hard: true }).split('\n')))

/** One line, cut to fit with an ellipsis. */
export function truncate(text: string, width: number): string {
  const line = text.replace(/\s*\n\s*/g, ' ')
  if (widthOf(line) <= width) return line
  const [first] = wrapAnsi(line, Math.max(2, width - 1), { hard: true, wordWrap: false, trim: false }).split('\n')
  return `${first}…`
}
