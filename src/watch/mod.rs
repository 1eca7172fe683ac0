//! `--watch`: an animation played in the terminal.

mod player;
mod screen;

use std::io;
use std::time::Instant;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use gridfall_draw::Animation;

use self::player::Player;
use self::screen::Screen;

const KEY_HELP: &str = "space pause  ←/→ step  +/- speed  home/end  q quit";

/// Plays `animation` on standard error until the user quits.
pub fn play(animation: &dyn Animation) -> io::Result<()> {
    let mut screen = Screen::enter()?;
    let mut player = Player::new(animation.scenes(), animation.pace());
    loop {
        screen.show(&animation.scene(player.index()), &format!("{player}  {KEY_HELP}"))?;
        let shown_at = Instant::now();
        let event = screen.next_event(player.time_to_next_scene())?;
        player.advance(shown_at.elapsed());
        let Some(Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. })) = event
        else {
            continue;
        };
        match code {
            KeyCode::Char('c') if modifiers == KeyModifiers::CONTROL => screen.interrupt(),
            KeyCode::Char('q' | 'Q') | KeyCode::Esc | KeyCode::Enter => return Ok(()),
            KeyCode::Char(' ' | 'p') => player.toggle(),
            KeyCode::Right | KeyCode::Char('l' | 'n' | '.') => player.step(1),
            KeyCode::Left | KeyCode::Char('h' | 'b' | ',') => player.step(-1),
            KeyCode::Home | KeyCode::Char('g') => player.step(isize::MIN),
            KeyCode::End | KeyCode::Char('G') => player.step(isize::MAX),
            KeyCode::Up | KeyCode::Char('+' | '=') => player.scale_speed(2.0),
            KeyCode::Down | KeyCode::Char('-') => player.scale_speed(0.5),
            _ => {}
        }
    }
}
