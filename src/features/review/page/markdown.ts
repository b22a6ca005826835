/** A note's Markdown as HTML. Any HTML in it stays text, and nothing is loaded from a network. */
import { Marked } from 'marked'
import { proseOf } from '../../../document/markdown.ts'
import { html, type Markup } from '../../charts/html.ts'

/** The address of a picture that a note names, if it is in the journal. */
export type FindPhoto = (notePath: string, target: string) => string | undefined

const WEB = /^(?:https?:\/\/|mailto:)/i
const EMBED = /!\[\[([^\]|\n]{1,300})(?:\|[^\]\n]{0,100})?\]\]/g
/** marked's time grows with the square of a paragraph's marks, and its stack with the depth of a list. */
const MOST_MARKS = 1000
const TOO_DEEP = /^[ \t>*+\d.)-]{120}/m

const isTooTangled = (text: string) =>
  TOO_DEEP.test(text) || text.split('\n\n').some((part) => (part.match(/[*_~[`<]/g)?.length ?? 0) > MOST_MARKS)

const outward = (href: string, label: Markup) =>
  WEB.test(href) ? html`<a href="${href}" target="_blank" rel="noreferrer">${label}</a>` : label

export function markdownRenderer(findPhoto: FindPhoto): (text: string, notePath: string) => Markup {
  let path = ''
  const marked = new Marked({
    breaks: true,
    tokenizer: { html: () => undefined, tag: () => undefined, def: () => undefined },
    renderer: {
      heading({ tokens }) {
        return `<h4>${this.parser.parseInline(tokens)}</h4>`
      },
      link({ href, tokens }) {
        return outward(href, { markup: this.parser.parseInline(tokens) }).markup
      },
      image({ href, text }) {
        const source = findPhoto(path, href)
        const shown = source ? html`<img loading="lazy" alt="${text}" src="${source}">` : html`[${text || href}]`
        return outward(href, shown).markup
      },
    },
  })
  return (written, notePath) => {
    path = notePath
    const text = /<!--|%%/.test(written) ? proseOf(written, ['comment']) : written
    if (isTooTangled(text)) return html`<pre>${text}</pre>`
    return { markup: marked.parse(text.replace(EMBED, '![$1](<$1>)'), { async: false }) }
  }
}
