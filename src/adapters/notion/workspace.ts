import * as z from 'zod'
import type { Settings } from '../../journal/settings.ts'
import { readCredentials } from '../../store/settings/credentials.ts'

const isSafeAddress = (text: string) =>
  URL.canParse(text) && /^(?:https:\/\/|http:\/\/(?:localhost|127(?:\.\d+){3}|\[::1\])[:/])/.test(new URL(text).href)

const Word = z
  .string()
  .trim()
  .regex(/^[!-~]+$/, 'must be one word, with no spaces')

const WorkspaceFile = z.strictObject({
  token: Word,
  // People paste the page's link, which ends in its id.
  parent_page_id: Word.overwrite((text) => /^https:[^?#]*([\da-f]{32})(?:[?#]|$)/i.exec(text)?.[1] ?? text),
  api_version: Word.default('2022-06-28'),
  api_url: z
    .string()
    .overwrite((url) => url.trim().replace(/\/{1,9}$/, ''))
    .refine(isSafeAddress, 'must start with https://, or with http:// for this machine')
    .default('https://api.notion.com/v1'),
  requests_per_second: z.number().positive().default(3),
  timeout_seconds: z.number().positive().max(600).default(30),
  settle_seconds: z.number().min(0).max(600).default(8),
})

export type Workspace = z.output<typeof WorkspaceFile>

export const readWorkspace = (settings: Settings): Workspace =>
  readCredentials(settings, 'notion', WorkspaceFile).values
