from django.http import HttpResponse


def own_picture(*args, **more):
    return HttpResponse("")
