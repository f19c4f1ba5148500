/* Plays the game in an SDL2 window, and records or replays the keys. */
#include "draw.h"
#include "recording.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#define CONTROLS "arrows move, Z or space fires, shift slows, B switches backend, escape quits"

static double seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static unsigned held_keys(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return (down[SDL_SCANCODE_LEFT] ? KEY_LEFT : 0U) | (down[SDL_SCANCODE_RIGHT] ? KEY_RIGHT : 0U) |
           (down[SDL_SCANCODE_UP] ? KEY_UP : 0U) | (down[SDL_SCANCODE_DOWN] ? KEY_DOWN : 0U) |
           (down[SDL_SCANCODE_Z] || down[SDL_SCANCODE_SPACE] ? KEY_FIRE : 0U) |
           (down[SDL_SCANCODE_LSHIFT] || down[SDL_SCANCODE_RSHIFT] ? KEY_SLOW : 0U);
}

/* Switching backends in mid-run changes the time, and nothing else. */
static bool handle_events(size_t *backend) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        if (key == SDLK_b) {
            *backend = volley_backend_name(*backend + 1) != NULL ? *backend + 1 : 0;
            volley_use_backend(volley_backend_name(*backend));
        }
    }
    return true;
}

static void play(SDL_Renderer *renderer, SDL_Texture *texture, recording *run) {
    static picture screen;
    game state = game_create();
    size_t backend = 0;
    double collision_seconds = 0;
    for (double due = seconds(); handle_events(&backend);) {
        unsigned keys = held_keys();
        if (run->is_output) {
            recording_write(run, keys);
        } else if (run->file != NULL && !recording_read(run, &keys)) {
            break;
        }
        game_steer(&state, keys);
        const double start = seconds();
        game_collide(&state);
        collision_seconds += (seconds() - start - collision_seconds) / 30; /* steady to read */
        game_move(&state);

        draw_game(&screen, &state, collision_seconds * 1e6);
        SDL_UpdateTexture(texture, NULL, screen.pixels, sizeof *screen.pixels);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);

        const double now = seconds();
        due = due + 1.0 / 60 > now ? due + 1.0 / 60 : now;
        SDL_Delay((Uint32)((due - now) * 1000));
    }
    puts(game_summary(&state).text);
    game_destroy(&state);
}

int main(int argc, char **argv) {
    const bool records = argc == 3 && strcmp(argv[1], "--record") == 0;
    const bool replays = argc == 3 && strcmp(argv[1], "--replay") == 0;
    if (argc > 1 && !records && !replays) {
        fputs("usage: bullet-hell [--record NEW_FILE | --replay FILE]\n" CONTROLS "\n", stderr);
        return 2;
    }
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_Texture *texture = NULL;
    SDL_SetMainReady(); /* SDL_MAIN_HANDLED leaves this call to the program */
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(PICTURE_WIDTH, PICTURE_HEIGHT, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) == 0) {
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                    PICTURE_WIDTH, PICTURE_HEIGHT);
    }
    /* With no display, SDL falls back on a window that nobody can see, or close. */
    const bool is_unseen = texture != NULL && !replays &&
                           (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 ||
                            strcmp(SDL_GetCurrentVideoDriver(), "dummy") == 0);
    if (texture == NULL || is_unseen) {
        fprintf(stderr, "cannot open a window (%s); bullet-hell-replay needs none\n",
                is_unseen ? "no display" : SDL_GetError());
        SDL_Quit();
        return EXIT_FAILURE;
    }
    SDL_SetWindowTitle(window, "volley: " CONTROLS);
    SDL_RenderSetLogicalSize(renderer, PICTURE_WIDTH, PICTURE_HEIGHT);

    recording run = argc > 1 ? recording_open(argv[2], records ? "wx" : "r") : (recording){0};
    play(renderer, texture, &run);
    if (run.file != NULL) {
        recording_close(&run);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
