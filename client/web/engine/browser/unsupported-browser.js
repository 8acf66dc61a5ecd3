// Shows a notice in a browser that is older than the supported ones.
// It is a plain script in ES5, since such a browser may not be able to parse the pages' own code.
function isVersionBelow(pattern, version) {
  var match = pattern.exec(navigator.userAgent);
  return match && match[1] < version;
}

function showUnsupportedNotice() {
  var notice = document.createElement('p');
  notice.setAttribute('role', 'alert');
  notice.style.cssText = 'margin:0;padding:1em;background:#ffbe4d;color:#1d1306';
  notice.textContent = 'This browser is too old for Mazemind, which needs Safari 15, Chrome 103, Firefox 115 or newer.';
  document.body.insertBefore(notice, document.body.firstChild);
}

// Every browser on an iPhone uses Safari's engine, whatever its user agent. Safari 15 added aspect-ratio.
if (
  !('aspectRatio' in document.body.style) ||
  isVersionBelow(/Chrome\/(\d+)/, 103) ||
  isVersionBelow(/Firefox\/(\d+)/, 115)
) {
  showUnsupportedNotice();
}
