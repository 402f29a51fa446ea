/** The option `surefoot`, under `use` in a configuration or a project. */
export interface Settings {
  /** The folder of cache.json and cache.log, from that of the configuration. Default `.ai-playwright`. */
  dir?: string
  /** What a miss leads to. By default intents heal, and ordinary locators only report. */
  mode?: 'report' | 'heal' | 'frozen'
  /** The share of a name's letters that may change, up to 0.5. Default 0.2. */
  nameBand?: number
  /** What counts in a fingerprint besides role and name. Default all. */
  fingerprint?: ('heading' | 'row' | 'placeholder' | 'nameAttribute' | 'text')[]
  /** Patterns for text that changes from run to run, in the syntax that JavaScript and RE2 share. */
  masks?: (RegExp | string)[]
  /** Default Playwright's own `testIdAttribute`. */
  testIdAttribute?: string
  /** How long an intent's entry lasts: milliseconds, or such as "12h" and "3d". Default 24 hours, and 7 days at most. */
  ttl?: number | string
  /** How long a locator may find nothing, or another element, before it is healed. Default 2000 milliseconds. */
  brokenAfter?: number | string
  /** The model for intents that the rules cannot resolve, as in SUREFOOT_MODEL. */
  model?: string
}

/** Adds the option to a configuration: `defineConfig<SurefootOptions>({ use: { surefoot: {} } })`. */
export interface SurefootOptions {
  surefoot: Settings
}

/** Returns the mode of ordinary locators. */
export function modeOf(settings: Settings | undefined): string {
  return process.env.SUREFOOT_MODE?.trim().toLowerCase() || settings?.mode || 'report'
}

/** Returns the settings as JSON can hold them. The program checks them. */
export function plain(settings: Settings): unknown {
  const source = ({ source, flags }: RegExp): string => {
    const shared = flags.replace(/[^ims]/g, '')
    return (shared && `(?${shared})`) + source.replace(/(?<!\\)\\u([\da-f]{4})/gi, '\\x{$1}')
  }
  return JSON.parse(JSON.stringify(settings ?? {}, (_, value) => (value instanceof RegExp ? source(value) : value)))
}
