import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** One folder holds all that a test run writes, and goes when it ends. */
export default function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'etrace-test-'))
  provide('scratch', scratch)
  return () => rmSync(scratch, { recursive: true, force: true })
}
