/** One HTML file. Its policy lets it load nothing from a network, and run no script but its own. */
import { createHash } from 'node:crypto'
import type { Language } from '../../../journal/settings.ts'
import { html, type Markup } from '../../charts/html.ts'

/** Marks a file as one that a later review may replace. */
export const GENERATOR = html`<meta name="generator" content="etrace review">`

interface Page {
  language: Language
  title: string
  style: string
  body: Markup
  script?: string
}

export function htmlFile({ language, title, style, body, script }: Page): string {
  const runs = script && `; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`
  return html`<!doctype html>
<html lang="${language}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data: file:${{ markup: runs ?? '' }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${GENERATOR}
<title>${title}</title>
<style>${{ markup: style }}</style></head>
<body>${body}
${script && html`<script>${{ markup: script }}</script>`}</body></html>
`.markup
}
