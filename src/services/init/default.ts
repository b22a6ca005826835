/** Makes a journal the one that etrace finds from any folder. */
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Env } from '../../core/io.ts'
import { makeDirectory, replaceFile } from '../../store/disk.ts'
import { CONFIG_NAME, chosenFolder, defaultFolder, defaultPointer } from '../../store/settings/locate.ts'

export const hasDefault = (env: Env): boolean => existsSync(join(chosenFolder(env) ?? defaultFolder(env), CONFIG_NAME))

export const isDefault = (root: string, env: Env): boolean => root === (chosenFolder(env) ?? defaultFolder(env))

export function makeDefault(root: string, env: Env): void {
  if (isDefault(root, env)) return
  makeDirectory(dirname(defaultPointer(env)))
  replaceFile(defaultPointer(env), `${root}\n`)
}
