/** HTML in which everything is text unless it came from `html` itself. */

export interface Markup {
  readonly markup: string
}

/** Lists are joined, and false, null and undefined are left out. */
export type Content = Markup | string | number | false | null | undefined | Content[]

function render(content: Content): string {
  if (Array.isArray(content)) return content.map(render).join('')
  if (typeof content === 'number') return String(Number(content.toFixed(2)))
  if (typeof content === 'string') return content.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
  return content ? content.markup : ''
}

export const html = (parts: TemplateStringsArray, ...values: Content[]): Markup => ({
  markup: parts.reduce((text, part, at) => text + render(values[at - 1]) + part),
})
