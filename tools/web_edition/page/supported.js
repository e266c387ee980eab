// Starts hmb, or says that this browser cannot run it. This file is in old JavaScript, so that any browser reads it.
"use strict";

(function () {
  var isSupported = window.isSecureContext && window.WebAssembly && WebAssembly.Tag && window.indexedDB
    && navigator.serviceWorker && navigator.locks && window.caches && CSS.supports("selector(:has(a))");
  document.getElementById(isSupported ? "starting" : "unsupported").hidden = false;
  if (!isSupported) return;
  var script = document.createElement("script");
  script.type = "module";
  script.src = "start.js";
  script.onerror = function () {
    document.getElementById("start-step").textContent = "hmb could not be downloaded. Check your connection, and reload the page.";
  };
  document.head.appendChild(script);
})();
