/** The person's own template for a new note: a file of Obsidian's, or a block of Logseq's. */
import { addDays, type Day } from '../core/days.ts'
import { dayFormatter } from '../core/moment.ts'

/** Templater's JavaScript, and Logseq's variables. */
export const CODE = /<%[\s\S]*?%>/g
/** Obsidian's core placeholders, and the days that Periodic Notes counts from them. */
const PLACEHOLDER = /\{\{\s*(title|date|time|yesterday|tomorrow)\s*(?:([-+]\d{1,3})([dw]))?\s*(?::([^{}]*))?\}\}/gi
const OFFSETS: Record<string, number> = { yesterday: -1, tomorrow: 1 }

const indentOf = (line: string) => /^[ \t]*/.exec(line)?.[0].length ?? 0

/** The block with `template:: NAME`, as Logseq inserts it. Undefined if the page has none. */
function logseqTemplate(page: string, name: string): string | undefined {
  const lines = page.split(/\r\n?|\n/)
  const isBullet = (line: string) => /^\s*-(?: |$)/.test(line)
  const named = lines.findIndex(
    (line) => /^\s*(?:- )?template:: (.*)/.exec(line)?.[1]?.trim().toLowerCase() === name.toLowerCase(),
  )
  if (named < 0) return undefined
  const start = Math.max(0, lines.slice(0, named + 1).findLastIndex(isBullet))
  const after = lines.findIndex(
    (line, at) => at > start && isBullet(line) && indentOf(line) <= indentOf(lines[start] ?? ''),
  )
  const block = lines.slice(start, after < 0 ? undefined : after)
  const hasParent = !block.some((line) => /template-including-parent:: false/.test(line))
  const child = block.findIndex((line, at) => at > 0 && isBullet(line))
  const kept = hasParent ? block : child < 0 ? [] : block.slice(child)
  const margin = indentOf(kept[0] ?? '')
  return kept
    .filter((line) => !/^\s*(?:template|template-including-parent|id|collapsed):: /.test(line))
    .map((line) => `${line.slice(Math.min(margin, indentOf(line))).replace(/^- template:: .*/, '-')}\n`)
    .join('')
}

export function templateIn(file: Uint8Array | undefined, block: string | undefined): string | undefined {
  const text = file && new TextDecoder().decode(file)
  return text && block ? logseqTemplate(text, block) : text
}

/** The template with the value that it gives a field taken out, and that value. */
export function withoutDefault(template: string, field: string | undefined): { text: string; value?: string } {
  if (!field || !template) return { text: template }
  const name = (field.split('.').at(-1) ?? field).replace(/[^\p{L}\p{N}]+/gu, '[^\\p{L}\\p{N}\\n]+')
  const preset = new RegExp(
    String.raw`((?<![^\s[(*_])${name}[*_]{0,2}(?:::?|：)[*_]{0,2}[ \t]*)["']?([-+]?\d[\d./]*|[\p{L}\p{Extended_Pictographic}]+)["']?(?=[ \t]*(?:[\r\])]|$| #))`,
    'imu',
  )
  return { text: template.replace(preset, '$1'), value: preset.exec(template)?.[2] }
}

/** Code is neither run nor copied. */
export function filledTemplate(
  template: string,
  at: { day: Day; time: string; title: string; locale: string },
): string {
  const fill = (_: string, typed: string, count = '0', unit = 'd', format = '') => {
    const name = typed.toLowerCase()
    const day = addDays(at.day, (OFFSETS[name] ?? 0) + Number(count) * (unit === 'd' ? 1 : 7))
    const usual = name === 'time' ? 'HH:mm' : 'YYYY-MM-DD'
    return name === 'title' ? at.title : dayFormatter(format.trim() || usual, at.locale)(day, at.time)
  }
  const filled = template.replace(CODE, '').replace(PLACEHOLDER, fill)
  // Code that is never closed runs to the end. Taking code away may leave empty lines above the front matter.
  return filled.replace(/<%[\s\S]*/, '').replace(/^\s+(?=---)/, '')
}
