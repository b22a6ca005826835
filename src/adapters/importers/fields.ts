/** The optional fields of an app's JSON, where a value of the wrong type counts as absent. */
import { isObject } from '../../core/fields.ts'

export type Fields = Record<string, unknown>

export const textIn = (value: unknown): string => (typeof value === 'string' ? value : '')
export const fieldsIn = (value: unknown): Fields => (isObject(value) ? value : {})
export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
export const textsIn = (value: unknown): string[] => [value].flat().map(textIn).filter(Boolean)

/** Words must not go missing unnoticed, so for the fields that hold them a wrong type is a cause to list the entry. */
export function wordsProblem(entry: Fields, ...keys: string[]): string | undefined {
  const key = keys.find((each) => typeof (entry[each] ?? '') !== 'string')
  return key && `its "${key}" is not text`
}
