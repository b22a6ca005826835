/** What `ai set` takes, and the settings that follow from it. */
import * as z from 'zod'
import { EXPOSED_HINT } from '../../adapters/ai/connect.ts'
import {
  type AiSettings,
  addressOf,
  isDefaultAddress,
  isExposed,
  originOf,
  SERVICE_NAMES,
  SERVICES,
} from '../../adapters/ai/services.ts'
import { EtraceError } from '../../core/errors.ts'
import { Text } from '../../core/fields.ts'
import { LANGUAGES } from '../../journal/settings.ts'
import { resolvePath } from '../../store/settings/locate.ts'
import type { Context } from '../context.ts'

function isPlainAddress(text: string): boolean {
  if (!/^https?:\/\/[^\s?#]+$/.test(text) || !URL.canParse(text)) return false
  const { username, password } = new URL(text)
  return username === '' && password === ''
}

export const Choice = z.strictObject({
  service: z.enum(SERVICE_NAMES).optional().describe('Starts afresh with this service'),
  model: Text.optional().describe('The model'),
  url: z
    .string()
    .trim()
    .refine(isPlainAddress, 'must be an http:// or https:// address with no password or query in it')
    .optional()
    .describe("The API's base address"),
  provider: z.enum(['openai', 'anthropic']).optional().describe('The API that the address speaks'),
  key_env: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, "must be a variable's name, not the key itself")
    .optional()
    .describe('The variable that holds the key'),
  key_file: Text.optional().describe('The file that holds the key'),
  key_stdin: z.boolean().optional().describe('Read the key from stdin, and save it outside the journal'),
  no_test: z.boolean().optional().describe('Do not try the model'),
  language: z.enum(LANGUAGES).optional().describe('The language of the journal, if one has to be made'),
})

export type Choice = z.output<typeof Choice>

/** People paste the address of the endpoint, to which the SDKs would add its path again. */
const baseOf = (url: string, provider: string) =>
  url.replace(
    provider === 'anthropic' ? /(?:\/v1(?:\/messages)?)?\/?$/ : /(?:\/chat\/completions|\/api\/chat)?\/?$/,
    '',
  )

export function chosenSettings(current: AiSettings, choice: Choice, { cwd, env }: Context): AiSettings {
  if (choice.service === 'custom' && !choice.url)
    throw new EtraceError('invalid_input', 'url: required for the custom service', 'add --url https://HOST/v1')
  const start = choice.service ? { ...SERVICES[choice.service], timeout_seconds: current.timeout_seconds } : current
  const provider = choice.provider ?? start.provider ?? (choice.url ? 'openai' : undefined)
  if (!provider) throw new EtraceError('invalid_input', `service: required; one of ${SERVICE_NAMES.join(', ')}`)
  const place = { provider, base_url: choice.url ? baseOf(choice.url, provider) : start.base_url }
  if (isExposed(addressOf(place)))
    throw new EtraceError(
      'invalid_input',
      'url: plain http is for this machine only; your key and words would travel in clear',
      EXPOSED_HINT,
    )
  // A key that was set for one address does not follow the settings to another.
  const keys = choice.service || originOf(addressOf(place)) === originOf(addressOf(current)) ? start : {}
  return {
    provider,
    model: choice.model?.trim() ?? start.model,
    base_url: isDefaultAddress(place) ? undefined : place.base_url,
    server: keys.server,
    key_env: choice.key_env ?? keys.key_env,
    key_file: choice.key_file ? resolvePath(choice.key_file, cwd, env) : keys.key_file,
    timeout_seconds: start.timeout_seconds,
  }
}
