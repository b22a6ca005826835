/** The little template language of `prompts/`. */
import { EtraceError } from './errors.ts'

export type TemplateValues = Record<string, string | boolean>

/** A tag that has a line to itself takes its line end with it. */
const LONE_TAG = /^(\{\{[#^/]\w+\}\})\n/gm
const SECTION = /\{\{([#^])(\w+)\}\}([\s\S]*?)\{\{\/\2\}\}/g

/**
 * `{{name}}` is a value. `{{#name}}…{{/name}}` is kept if the value is true or not empty, `{{^name}}…{{/name}}` if not.
 * Values are put in last and in one pass, so a rule's text is never read as a template.
 */
export function fillTemplate(template: string, values: TemplateValues): string {
  const value = (name: string) => {
    if (!Object.hasOwn(values, name))
      throw new EtraceError('internal', `a prompt names {{${name}}}, which has no value`)
    return values[name]
  }
  const choose = (text: string): string =>
    text.replace(SECTION, (_, sign, name, body) => (!!value(name) === (sign === '#') ? choose(body) : ''))
  return choose(template.replace(LONE_TAG, '$1'))
    .replace(/\n{3,}/g, '\n\n')
    .replace(/\{\{(\w+)\}\}/g, (_, name) => String(value(name)))
}
