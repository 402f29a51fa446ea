export default {
  timeout: 600_000,
  use: {
    launchOptions: { executablePath: process.env.SUREFOOT_BROWSER },
    surefoot: { mode: process.env.MODE ?? 'heal' },
  },
}
