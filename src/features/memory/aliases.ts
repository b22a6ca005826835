/** The names that memories give to one person. */
import type { Journal } from '../../journal/journal.ts'
import { termsIn } from '../recall/terms.ts'
import { currentMemories, type Memory, shown } from './memories.ts'

/** A name, as the terms by which it is found. */
type Name = string[]

const NAME = '[^\\s,.;:，。]+(?: [^\\s,.;:，。]+){0,2}?'
const END = '(?=$|[,.;:，。]| (?:and|who|from|at|in|since)\\b)'
const SAME_PERSON = [
  new RegExp(`^(${NAME})(?: is| was|,|:) (?:my|our) (${NAME})${END}`, 'i'),
  new RegExp(`^(?:my|our) (${NAME})(?:'s name)? is (?:called |named )?(\\p{Lu}\\p{L}+)${END}`, 'u'),
  new RegExp(`^My (${NAME})(?:'s name)? (?:is (?:called |named )?)?(\\p{Lu}\\p{L}+)\\b`, 'u'),
  /^(.{1,8}?)(?:是我们?的?|は私の)(.{1,6}?)(?:です)?(?=$|[,.，。、])/u,
]
const OPENING_NAME = /^(?:(?:Dr|Mrs?|Ms)\.? )?(\p{Lu}[\p{L}'-]+(?: \p{Lu}[\p{L}'-]+)*|\p{L}{1,4}$)/u

/** "My little sister" is found by "sister", and 小美 by the pair and not by 小. */
function nameOf(words: string): Name {
  const terms = termsIn(words)
  const pairs = terms.filter((term) => /^\P{ASCII}{2}$/u.test(term))
  if (pairs.length > 0) return pairs
  return /\p{Lu}\p{L}*$/u.test(words) ? terms : terms.slice(-1)
}

export function namesIn({ kind, text, aliases = [] }: Memory): Name[] {
  const stated = SAME_PERSON.map((pattern) => pattern.exec(text.trim())?.slice(1)).find(Boolean)
  const opening = kind === 'person' || aliases.length > 0 ? OPENING_NAME.exec(text.trim())?.slice(1) : undefined
  const names = kind === 'goal' ? aliases : [...aliases, ...(stated ?? opening ?? [])]
  return names.map(nameOf).filter((name) => name.length > 0)
}

/** For each memory that these terms name, all its names. */
export function aliasGroups(folder: Journal, terms: string[]): Name[][] {
  const isNamed = (memory: Memory) => namesIn(memory).some((name) => name.every((part) => terms.includes(part)))
  return shown(folder, currentMemories(folder).filter(isNamed)).map(namesIn)
}
