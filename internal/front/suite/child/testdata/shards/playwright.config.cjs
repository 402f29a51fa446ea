module.exports = {
  retries: 1,
  timeout: 120000,
  use: { launchOptions: { executablePath: process.env.SUREFOOT_BROWSER } },
}
