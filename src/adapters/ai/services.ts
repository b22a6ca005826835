/** The services that can be named, and how a journal's `[ai]` table resolves to an address. */
import type { Settings } from '../../journal/settings.ts'

export type AiSettings = Settings['ai']
export type Provider = NonNullable<AiSettings['provider']>

export const SERVICE_NAMES = ['openai', 'anthropic', 'deepseek', 'openrouter', 'ollama', 'custom'] as const
export type ServiceName = (typeof SERVICE_NAMES)[number]

const DEFAULT_ADDRESS = { openai: 'https://api.openai.com/v1', anthropic: 'https://api.anthropic.com' }

export const SERVICES: Record<ServiceName, AiSettings> = {
  openai: { provider: 'openai', key_env: 'OPENAI_API_KEY' },
  anthropic: { provider: 'anthropic', key_env: 'ANTHROPIC_API_KEY' },
  deepseek: { provider: 'openai', base_url: 'https://api.deepseek.com', key_env: 'DEEPSEEK_API_KEY' },
  openrouter: { provider: 'openai', base_url: 'https://openrouter.ai/api/v1', key_env: 'OPENROUTER_API_KEY' },
  ollama: { provider: 'openai', base_url: 'http://localhost:11434/v1', server: 'ollama' },
  custom: { provider: 'openai' },
}

export const PROVIDER_LABELS: Record<Provider, string> = { openai: 'OpenAI-compatible', anthropic: 'Anthropic' }

export const addressOf = ({ provider, base_url }: AiSettings): string | undefined =>
  provider && (base_url ?? DEFAULT_ADDRESS[provider]).replace(/\/$/, '')

export const isDefaultAddress = (ai: AiSettings): boolean => addressOf(ai) === addressOf({ provider: ai.provider })

/** Scheme, host and port: what a key is bound to. */
export const originOf = (address: string | undefined): string | undefined =>
  address && URL.canParse(address) ? new URL(address).origin : undefined

export const isThisMachine = (address: string | undefined): boolean =>
  /^https?:\/\/(?:localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?$/.test(originOf(address) ?? '')

/** Neither a key nor a journal travels in clear. */
export const isExposed = (address: string | undefined): boolean =>
  !!originOf(address)?.startsWith('http:') && !isThisMachine(address)

export const isOllama = (ai: AiSettings): boolean =>
  ai.provider === 'openai' && (ai.server === 'ollama' || !!originOf(ai.base_url)?.endsWith(':11434'))

/** Where a conversation is posted. */
export function chatAddress(ai: AiSettings): string | undefined {
  const address = addressOf(ai)
  if (address && isOllama(ai)) return `${address.replace(/\/v1$/, '')}/api/chat`
  return address && `${address}${ai.provider === 'anthropic' ? '/v1/messages' : '/chat/completions'}`
}
