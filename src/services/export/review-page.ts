/** Writes the review page where the person asked, and over nothing but an earlier one. */
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { EtraceError, refuseIfAny, systemCode } from '../../core/errors.ts'
import { GENERATOR, reviewPage } from '../../features/review/page/page.ts'
import type { Review } from '../../features/review/review.ts'
import type { Context } from '../context.ts'

function isSomethingElse(path: string): boolean {
  const found = statSync(path, { throwIfNoEntry: false })
  return !!found && (!found.isFile() || (found.size > 0 && !readFileSync(path).includes(GENERATOR.markup)))
}

/** Returns the page's absolute path. */
export function savePage({ cwd, env, settings }: Context, typed: string, review: Review): string {
  const path = typed.startsWith('~/') && env.HOME ? join(env.HOME, typed.slice(2)) : resolve(cwd, typed)
  if (!/\.html?$/i.test(path)) refuseIfAny([`html: "${typed}" must be a file name that ends in .html`])
  try {
    if (isSomethingElse(path)) {
      throw new EtraceError('conflict', `html: ${path} exists and is not a review page`, 'choose another name')
    }
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, reviewPage(review, settings.language), { mode: 0o600 })
  } catch (error) {
    if (!systemCode(error)) throw error
    throw new EtraceError(
      'io',
      `html: cannot write ${path} (${systemCode(error)})`,
      'choose a folder that you can write to',
    )
  }
  return path
}
