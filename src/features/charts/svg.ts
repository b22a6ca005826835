/** The canvas and the marks that every chart is drawn with. */
import { curveMonotoneX, line } from 'd3-shape'
import { escapeMarkup } from '../../core/escape.ts'
import type { Language } from '../../journal/settings.ts'
import type { Point } from './smoothing.ts'

export const CANVAS = { width: 1240, height: 590, margin: 40 }
export const INK = { strong: '#212529', quiet: '#5c636a', grid: '#dee2e6', panel: '#ffffff', page: '#f3f5f7' }

const FONTS = "system-ui, 'Segoe UI', Helvetica, 'PingFang SC', 'Noto Sans CJK SC', sans-serif"

/** Characters that XML 1.0 has no way to hold. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu
const escaped = (text: string) => escapeMarkup(text.replace(NOT_XML, '\ufffd'))

type Attributes = Record<string, string | number>

function element(name: string, attributes: Attributes, content?: string): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : escaped(value)}"`,
  )
  return `<${name}${pairs.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`
}

/** Maps `from..to` onto `start..end`. */
export const scale = (from: number, to: number, start: number, end: number) => (value: number) =>
  start + ((value - from) / (to - from)) * (end - start)

export const text = (x: number, y: number, content: string, attributes: Attributes = {}): string =>
  element('text', { x, y, ...attributes }, escaped(content))

/** An estimate, since the viewer picks the font. */
export const textWidth = (content: string, size: number): number =>
  [...content].reduce((sum, character) => sum + (character > '\u2e7f' ? 1 : 0.6) * size, 0)

export function fitted(content: string, size: number, width: number): string {
  if (textWidth(content, size) <= width) return content
  const kept = [...content].slice(0, Math.ceil((2 * width) / size))
  while (kept.length > 1 && textWidth(`${kept.join('')}…`, size) > width) kept.pop()
  return `${kept.join('')}…`
}

export const rule = (x1: number, y1: number, x2: number, y2: number, attributes: Attributes = {}): string =>
  element('line', { x1, y1, x2, y2, stroke: INK.grid, ...attributes })

export const panel = (x: number, y: number, width: number, height: number): string =>
  element('rect', { x, y, width, height, rx: 8, fill: INK.panel })

const path = line<Point>()
  .x(({ x }) => x)
  .y(({ y }) => y)
  .curve(curveMonotoneX)
  .digits(2)

/** A curve through points in pixels. It is monotone between them, so it never leaves their range. */
export function curve(points: Point[], colour: string, attributes: Attributes): string {
  if (points.length < 2) return ''
  const stroke = { stroke: colour, 'stroke-width': 4, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' }
  return element('path', { d: path(points) ?? '', fill: 'none', ...stroke, ...attributes })
}

const MARKS = {
  self: { en: 'self-report', zh: '自评' },
  relayed: { en: 'self-report, relayed by an agent', zh: '由 AI 转录的自评' },
  estimate: { en: 'estimate', zh: '估计' },
  fill: { en: 'includes a fill', zh: '含补值' },
}
export type Mark = keyof typeof MARKS

function shape(kind: Mark, colour: string, r: number): string {
  const solid = { fill: colour, stroke: INK.panel, 'stroke-width': r / 6 }
  if (kind === 'self') return element('circle', { r, ...solid })
  const corner = Number((r * 1.2).toFixed(2))
  if (kind === 'estimate') return element('path', { d: `M0 -${corner}L${corner} 0 0 ${corner}-${corner} 0Z`, ...solid })
  const inner = Number((r * 0.8).toFixed(2))
  const ring = element('circle', { r: inner, fill: INK.panel, stroke: colour, 'stroke-width': r / 4 })
  if (kind === 'fill') return ring
  return ring + element('path', { d: `M0 -${inner}A${inner} ${inner} 0 0 0 0 ${inner}Z`, fill: colour })
}

/** One value. Its shape says where it came from, so that survives printing in grey. */
export function mark(kind: Mark, { x, y }: Point, colour: string, radius: number, tooltip?: string): string {
  const transform = `translate(${x.toFixed(1)} ${y.toFixed(1)})`
  const title = tooltip ? element('title', {}, escaped(tooltip)) : ''
  return element('g', { class: tooltip ? `mark ${kind}` : 'key', transform }, title + shape(kind, colour, radius))
}

/** Explains the marks in use, at the top right. */
function markKey(used: Mark[], language: Language): string[] {
  let x = CANVAS.width - CANVAS.margin
  return (['fill', 'estimate', 'relayed', 'self'] as const)
    .filter((kind) => used.includes(kind))
    .map((kind) => {
      const name = MARKS[kind][language]
      x -= textWidth(name, 15) + 34
      return mark(kind, { x: x + 20, y: 39 }, INK.quiet, 7) + text(x + 34, 44, name)
    })
}

export interface Chart {
  title: string
  caption: string
  language: Language
  marks: Mark[]
  body: string[]
}

export function svgDocument({ title, caption, language, marks, body }: Chart): string {
  const { width, height, margin } = CANVAS
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` }
  const type = { 'xml:lang': language, 'font-family': FONTS, 'font-size': 15, fill: INK.quiet }
  const parts = [
    element('title', {}, escaped(title)),
    element('rect', { width, height, fill: INK.page }),
    text(margin, 46, title, { 'font-size': 24, 'font-weight': 600, fill: INK.strong }),
    ...markKey(marks, language),
    ...body,
    text(margin, height - 18, caption, { 'font-size': 14 }),
  ]
  return `${element('svg', { ...frame, role: 'img', ...type }, parts.join(''))}\n`
}
