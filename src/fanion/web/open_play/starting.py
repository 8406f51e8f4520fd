from django.http import HttpResponse


def start(*args, **more):
    return HttpResponse("")
