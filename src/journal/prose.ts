/** Walks the fields that a log declares as its `prose`. */
import { isObject } from '../core/fields.ts'
import { WITHHELD } from '../document/private.ts'

type Show = (text: string) => string

export const everyText = (value: unknown, show: Show): unknown =>
  typeof value === 'string'
    ? show(value)
    : Array.isArray(value)
      ? value.map((item) => everyText(item, show))
      : isObject(value)
        ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, everyText(item, show)]))
        : value

/** The steps of the paths, as a tree. An empty one ends a path. */
type Steps = Map<string, Steps>
const trees = new WeakMap<string[], Steps>()

function treeOf(paths: string[]): Steps {
  const tree: Steps = new Map()
  for (const path of paths)
    path.split('.').reduce((at, step) => at.get(step) ?? (at.set(step, new Map()).get(step) as Steps), tree)
  trees.set(paths, tree)
  return tree
}

const READ = Symbol('read')
type Read = (key: string) => unknown

function reader(stored: Record<string, unknown>, show: Show): Read {
  let shown: Map<string, unknown> | undefined
  return (key) => {
    shown ??= new Map()
    return shown.get(key) ?? shown.set(key, everyText(stored[key], show)).get(key)
  }
}

/** One getter serves a field in every record. With one each, V8 would make every copy a slow dictionary. */
const getters = new Map<string, PropertyDescriptor>()

function getterOf(key: string): PropertyDescriptor {
  function get(this: { [READ]: Read }) {
    return this[READ](key)
  }
  const getter = { enumerable: true, get }
  getters.set(key, getter)
  return getter
}

function along(value: unknown, steps: Steps, show: Show): unknown {
  if (Array.isArray(value)) return value.map((item) => along(item, steps, show))
  if (!isObject(value)) return value
  const copy: Record<string, unknown> = {}
  const any = steps.get('*')
  for (const key in value) {
    const field = value[key]
    const next = steps.get(key) ?? any
    if (!next || field === null || field === undefined) copy[key] = field
    else if (next.size > 0) copy[key] = along(field, next, show)
    else {
      if (!(READ in copy)) Object.defineProperty(copy, READ, { value: reader(value, show) })
      Object.defineProperty(copy, key, getters.get(key) ?? getterOf(key))
    }
  }
  return copy
}

/** A copy whose prose goes through `show` when it is read. Most callers want only numbers, and then no note is opened. */
export const withProse = <R>(record: R, paths: string[], show: Show): R =>
  paths.length === 0 ? record : (along(record, trees.get(paths) ?? treeOf(paths), show) as R)

/** A record's other fields. Unlike a rest pattern that names them, it leaves these unread, and so unjudged. */
export function without<R extends object, K extends keyof R & string>(record: R, ...fields: K[]): Omit<R, K> {
  const rest = {} as R
  for (const key of Object.keys(record) as K[]) if (!fields.includes(key)) rest[key] = record[key]
  return rest
}

/**
 * Reads every field of a result, so that none is still to be worked out once its transaction has ended, and counts
 * the places where text is withheld.
 */
export function settle(value: unknown): number {
  if (typeof value === 'string') return value.includes(WITHHELD) ? value.split(WITHHELD).length - 1 : 0
  let marks = 0
  if (Array.isArray(value)) for (const item of value) marks += settle(item)
  else if (isObject(value) && Object.getPrototypeOf(value) === Object.prototype)
    for (const key in value) marks += settle(value[key])
  return marks
}
