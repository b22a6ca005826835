/** Which of several records of one thing is current. File order plays no part, because a merge changes it. */

import * as z from 'zod'
import type { Day } from '../core/days.ts'
import { isObject } from '../core/fields.ts'
import { ascending, byTime, groupBy } from '../core/order.ts'

export const revisionFields = {
  id: z.string(),
  supersedes: z.string().nullish(),
  /** Rivals of the superseded record, which another machine wrote without having seen it. */
  also_supersedes: z.array(z.string()).optional(),
}

export interface Revision {
  id: string
  supersedes?: string | null
  also_supersedes?: string[]
}

export const ENTERED_BY = ['person', 'table', 'import', 'agent', 'note'] as const
export type EnteredBy = (typeof ENTERED_BY)[number]

/** Oldest first. Ids break a tie, as file order would differ between machines: `-9` comes before `-10`. */
export const byTimeAndId = <R extends { id: string }>(timeOf: (record: R) => string) => {
  const earlier = byTime(timeOf)
  return (a: R, b: R): number => earlier(a, b) || a.id.length - b.id.length || ascending(a.id, b.id)
}

export const byCreation = byTimeAndId<{ id: string; created_at: string }>((record) => record.created_at)

export const supersededBy = ({ supersedes, also_supersedes = [] }: Revision): string[] =>
  supersedes ? [supersedes, ...also_supersedes] : also_supersedes

/** The records that nothing supersedes: one, unless two machines wrote without having seen each other's. */
export function heads<R extends Revision>(records: R[]): R[] {
  if (records.length < 2) return records
  const superseded = new Set(records.flatMap(supersededBy))
  return records.filter(({ id }) => !superseded.has(id))
}

/** The fields by which a new record takes the place of the current one, and of any rivals. */
export function superseding(current: Revision | undefined, rivals: Revision[]): Omit<Revision, 'id'> {
  const others = rivals.map(({ id }) => id).filter((id) => id !== current?.id)
  return { supersedes: current?.id ?? null, ...(others.length > 0 && { also_supersedes: others.sort() }) }
}

/** The records of each day, oldest day first. */
export const byDay = <R extends { date: Day }>(records: R[]): [Day, R[]][] =>
  [...groupBy(records, (record) => record.date)].sort(([a], [b]) => ascending(a, b))

/** Equal as stored content: the order of keys, a null for an absent field and rounding noise make no difference. */
export function sameContent(a: unknown, b: unknown): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) < 1e-12
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => sameContent(item, b[at]))
  if (isObject(a) && isObject(b)) return Object.keys({ ...a, ...b }).every((key) => sameContent(a[key], b[key]))
  return (a ?? null) === (b ?? null)
}

/** An object as it is stored: without its null and undefined fields. */
export function withoutNulls<T extends object>(fields: T) {
  const kept = {} as T
  for (const key in fields) if (fields[key] !== null && fields[key] !== undefined) kept[key] = fields[key]
  return kept as { [K in keyof T]: Exclude<T[K], null> }
}
