// Appended to a page by page.bats. It acts as a reader would, and prints what the reader then sees.
const seen = [];
addEventListener('error', event => seen.push(`error: ${event.message}`));

const all = selector => [...document.querySelectorAll(selector)];
const withText = (selector, text) => all(selector).find(element => element.textContent.includes(text));
const see = (selector, most = Infinity) => seen.push(...all(selector).slice(0, most).map(element => element.textContent));
const click = (selector, text) => withText(selector, text).dispatchEvent(new MouseEvent('click', {bubbles: true}));

function type(text) {
	document.querySelector('#filter').value = text;
	document.querySelector('#filter').dispatchEvent(new Event('input'));
}

// Drags across the first chart, between two shares of its width.
function drag(from, to) {
	const chart = document.querySelector('#charts svg');
	const {left, width} = chart.getBoundingClientRect();
	chart.dispatchEvent(new PointerEvent('pointerdown', {clientX: left + from * width}));
	chart.dispatchEvent(new PointerEvent('pointerup', {clientX: left + to * width}));
}

addEventListener('load', () => {
	document.body.replaceChildren(Object.assign(document.createElement('pre'), {
		textContent: `\nSEEN\n${seen.join('\n')}\nEND\n`,
	}));
});
