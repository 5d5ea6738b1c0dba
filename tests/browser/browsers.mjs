// Launches each browser with a new profile, no network, and its downloads in a folder.
import puppeteer from "puppeteer-core";

const defaultViewport = { width: 1366, height: 768, hasTouch: true };

/** @type {Record<string, (downloads: string) => Promise<import("puppeteer-core").Browser>>} */
export const BROWSERS = {
  chromium: (downloads) =>
    puppeteer.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      defaultViewport,
      downloadBehavior: { policy: "allow", downloadPath: downloads },
      ignoreDefaultArgs: ["--mute-audio"],
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    }),
  firefox: (downloads) =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
      defaultViewport,
      extraPrefsFirefox: {
        "browser.download.folderList": 2,
        "browser.download.dir": downloads,
        "browser.download.alwaysOpenPanel": false,
        "datareporting.healthreport.uploadEnabled": false,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "network.dns.disabled": true,
        "toolkit.telemetry.enabled": false,
        // The test runner's default is one storage for all files, which is not what users have.
        "security.fileuri.strict_origin_policy": true,
        "webgl.force-enabled": true,
      },
    }),
};
